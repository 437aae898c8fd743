package cloud.usher.test;

import cloud.usher.api.Usher;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.proxy.ProxyShutdownEvent;

/** Makes a call as its proxy stops, as a plugin does that gives back its servers. */
public final class Farewell {
  @Subscribe
  public void stop(ProxyShutdownEvent event) {
    var outcome = Usher.of(this).alert("Farewell").handle((sent, failure) -> failure).join();
    System.out.println("farewell: " + (outcome == null ? "sent" : outcome));
  }
}
