package cloud.usher.velocity;

import com.velocitypowered.api.proxy.ConsoleCommandSource;
import com.velocitypowered.api.proxy.ProxyServer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.kyori.adventure.text.ComponentLike;
import org.jspecify.annotations.Nullable;

/**
 * Runs one command as the proxy's console, and gathers what it is told. It stands in for the
 * console by reflection, because the overloads of sendMessage differ between Velocity 3 and 4.
 */
final class Console implements InvocationHandler {
  // A plugin may answer from another thread, after its command has returned.
  private static final long FIRST_LINE_MS = 1_000;
  private static final long NEXT_LINE_MS = 200;
  private static final long LONGEST_MS = 8_000;
  private static final int LONGEST_OUTPUT = 65_536;

  private final ConsoleCommandSource real;
  private final StringBuilder text = new StringBuilder();
  private final CompletableFuture<Void> over = new CompletableFuture<>();

  private Console(ConsoleCommandSource real) {
    this.real = real;
  }

  static CompletableFuture<String> run(ProxyServer proxy, String command) {
    var console = new Console(proxy.getConsoleCommandSource());
    Class<?>[] types = {ConsoleCommandSource.class};
    var source =
        (ConsoleCommandSource) Proxy.newProxyInstance(types[0].getClassLoader(), types, console);
    proxy
        .getCommandManager()
        .executeAsync(source, command)
        .whenComplete(
            (isKnown, error) -> {
              if (error != null) console.add("The command failed: " + error.getMessage());
              else if (!isKnown) console.add("This command does not exist.");
              console.awaitQuiet();
            });
    return console
        .over
        .completeOnTimeout(null, LONGEST_MS, TimeUnit.MILLISECONDS)
        .thenApply(unused -> console.output());
  }

  @Override
  public @Nullable Object invoke(Object self, Method method, Object @Nullable [] args)
      throws Throwable {
    // What comes too late for the reply goes to the log.
    if (method.getName().equals("sendMessage") && args != null && !over.isDone()) {
      for (Object arg : args)
        if (arg instanceof ComponentLike line) add(Components.plain(line.asComponent()));
      return null;
    }
    boolean isShorthand = method.isDefault() && method.getName().matches("send\\w+Message");
    return isShorthand
        ? InvocationHandler.invokeDefault(self, method, args)
        : method.invoke(real, args);
  }

  private synchronized void add(String line) {
    if (text.length() < LONGEST_OUTPUT) text.append(line).append('\n');
  }

  private synchronized String output() {
    return text.substring(0, Math.min(text.length(), LONGEST_OUTPUT));
  }

  private void awaitQuiet() {
    int before = output().length();
    long waitMs = before == 0 ? FIRST_LINE_MS : NEXT_LINE_MS;
    CompletableFuture.delayedExecutor(waitMs, TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              if (output().length() == before) over.complete(null);
              else if (!over.isDone()) awaitQuiet();
            });
  }
}
