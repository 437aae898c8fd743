package cloud.usher.test;

import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.kyori.adventure.text.Component;

/** Makes a bad release of a proxy: it kicks everyone 2 s after their login. */
public final class Fault {
  @Subscribe
  public void kickSoon(PostLoginEvent event) {
    CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS)
        .execute(() -> event.getPlayer().disconnect(Component.text("Could not load your rank")));
  }
}
