package cloud.usher.test;

import com.google.inject.Inject;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.LoginEvent;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import com.velocitypowered.api.event.player.CookieReceiveEvent;
import com.velocitypowered.api.event.player.CookieReceiveEvent.ForwardResult;
import com.velocitypowered.api.event.player.PlayerChooseInitialServerEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.kyori.adventure.key.Key;

/**
 * Knows nothing of Usher. It holds a login, as a queue or a bot check does. The host that the client
 * asks for says in which event and for how many seconds: `login.60.held.test`.
 */
public final class Hold {
  private static final Key CHATTER = Key.key("hold", "chatter");

  @Inject private ProxyServer proxy;

  @Subscribe
  public EventTask login(LoginEvent event) {
    return hold(event.getPlayer(), "login");
  }

  @Subscribe
  public EventTask postLogin(PostLoginEvent event) {
    return hold(event.getPlayer(), "post-login");
  }

  @Subscribe
  public EventTask choose(PlayerChooseInitialServerEvent event) {
    return hold(event.getPlayer(), "first-server");
  }

  @Subscribe
  public void heard(CookieReceiveEvent event) {
    if (event.getOriginalKey().equals(CHATTER)) event.setResult(ForwardResult.handled());
  }

  private EventTask hold(Player player, String stage) {
    String[] labels = player.getVirtualHost().orElseThrow().getHostString().split("\\.");
    if (!labels[0].equals(stage)) return null;
    long seconds = Long.parseLong(labels[1]);
    // Either side gives up after 30 s of silence. No answer may be on its way when the hold ends.
    for (long second = 1; second < seconds - 3; second += 5)
      after(second, () -> player.requestCookie(CHATTER));
    var over = new CompletableFuture<Void>();
    after(seconds, () -> over.complete(null));
    return EventTask.resumeWhenComplete(over);
  }

  private void after(long seconds, Runnable task) {
    proxy.getScheduler().buildTask(this, task).delay(seconds, TimeUnit.SECONDS).schedule();
  }
}
