package cloud.usher.velocity;

import com.velocitypowered.api.event.Continuation;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.PreLoginEvent;
import com.velocitypowered.api.event.connection.PreLoginEvent.PreLoginComponentResult;

/** Holds a login, before its authentication, until the agent's rate limit has judged it. */
// Later versions deprecate `order` and `async`, but early 3.4 ignores `priority` without them.
@SuppressWarnings("deprecation")
public final class GateListener {
  private final Bridge bridge;

  GateListener(Bridge bridge) {
    this.bridge = bridge;
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public EventTask loginStart(PreLoginEvent event) {
    var standing = bridge.loginStart(event.getConnection(), event.getUsername());
    return EventTask.withContinuation(
        login -> standing.thenAccept(verdict -> proceed(event, login, verdict)));
  }

  private static void proceed(PreLoginEvent event, Continuation login, Client.Standing standing) {
    // Never resumed, so that other plugins see no more of it than of a login that Velocity refuses.
    if (standing == Client.Standing.CLOSED) return;
    if (standing == Client.Standing.REFUSED) {
      event.setResult(PreLoginComponentResult.denied(Components.loggingInTooFast()));
    }
    login.resume();
  }
}
