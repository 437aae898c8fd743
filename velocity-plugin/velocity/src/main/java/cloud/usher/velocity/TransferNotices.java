package cloud.usher.velocity;

import cloud.usher.agent.Effect;
import cloud.usher.agent.Time;
import cloud.usher.agent.api.Travellers;
import cloud.usher.api.TransferArrivalEvent;
import cloud.usher.api.TransferDepartureEvent;
import com.velocitypowered.api.event.EventManager;
import com.velocitypowered.api.proxy.Player;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** Tells other plugins who comes and goes by transfer. Safe from any thread. */
final class TransferNotices {
  final Travellers travellers = new Travellers(() -> Time.now().monotonicMs());

  private final Map<Player, CompletableFuture<Void>> unidentified = new ConcurrentHashMap<>();
  private final EventManager events;

  /** Velocity runs some listeners on the thread that fires or resumes an event. */
  private final Executor aside;

  TransferNotices(EventManager events, Executor aside) {
    this.events = events;
    this.aside = aside;
  }

  /** Completes once it is known how the player came, or they are gone. */
  CompletableFuture<Void> identified(Player player) {
    var known = new CompletableFuture<Void>();
    unidentified.put(player, known);
    forgetIfGone(player);
    return known;
  }

  void accept(Player player, Effect.Notice notice) {
    if (notice instanceof Effect.Departing departing) {
      depart(player, departing.trip(), departing.withinMs());
    } else if (notice instanceof Effect.Identified identified) {
      identified.trip().ifPresentOrElse(trip -> arrive(player, trip), () -> release(player));
    }
    forgetIfGone(player);
  }

  void forget(Player player) {
    travellers.forget(player.getUniqueId(), player);
    release(player);
  }

  private void depart(Player player, Effect.Trip trip, long withinMs) {
    travellers.depart(player.getUniqueId(), player, withinMs);
    var event =
        new TransferDepartureEvent(
            player.getUniqueId(),
            player.getUsername(),
            trip.transferId(),
            trip.target(),
            trip.forced());
    aside.execute(() -> events.fireAndForget(event));
  }

  private void arrive(Player player, Effect.Trip trip) {
    travellers.arrive(player.getUniqueId(), player);
    var event =
        new TransferArrivalEvent(
            player.getUniqueId(),
            player.getUsername(),
            trip.transferId(),
            trip.target(),
            trip.forced());
    aside.execute(() -> events.fire(event).whenComplete((fired, error) -> release(player)));
  }

  private void release(Player player) {
    CompletableFuture<Void> known = unidentified.remove(player);
    if (known != null) aside.execute(() -> known.complete(null));
  }

  // The DisconnectEvent may have been and gone.
  private void forgetIfGone(Player player) {
    if (!player.isActive()) forget(player);
  }
}
