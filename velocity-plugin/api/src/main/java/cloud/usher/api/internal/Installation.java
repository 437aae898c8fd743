package cloud.usher.api.internal;

import cloud.usher.api.Usher;
import java.util.function.Function;

/** Where the agent leaves its implementation. No part of the API. */
public final class Installation {
  private static volatile Function<Object, Usher> provider =
      plugin -> {
        throw new IllegalStateException(
            "Usher has not started on this proxy. Depend on the plugin 'usher', ask no sooner than"
                + " ProxyInitializeEvent, and keep usher-api out of your own jar.");
      };

  private Installation() {}

  public static void install(Function<Object, Usher> agent) {
    provider = agent;
  }

  public static Usher forPlugin(Object plugin) {
    return provider.apply(plugin);
  }
}
