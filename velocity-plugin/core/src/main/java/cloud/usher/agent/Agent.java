package cloud.usher.agent;

import cloud.usher.protocol.Announce;
import cloud.usher.protocol.Change;
import cloud.usher.protocol.CoordinatorMessage;
import cloud.usher.protocol.Hello;
import cloud.usher.protocol.Move;
import cloud.usher.protocol.Table;
import cloud.usher.protocol.Tell;
import cloud.usher.protocol.Transfer;
import cloud.usher.protocol.Warn;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * The agent in a proxy, with no sockets, timers or locks: it takes an event and returns its
 * effects. {@code local/agent} is the same machine in TypeScript, and both replay the same
 * transcripts.
 */
public final class Agent {
  /** The name under which a client keeps its transfer cookie. */
  public static final String COOKIE_NAME = "usher:transfer";

  /**
   * Effects to be carried out in order, before those of any later step, and when to send Wake if
   * nothing else happens first.
   */
  public record Step(List<Effect> effects, OptionalLong wakeInMs) {}

  private final Turn turn = new Turn();
  private final Reporter reporter = new Reporter(turn);
  private final Roster roster = new Roster(reporter);
  private final Routes routes = new Routes(turn);
  private final Wakes wakes = new Wakes(turn, reporter, routes);
  private final Gate gate;
  private final Hello hello;
  private final Router router;
  private final Arrivals arrivals;
  private final Departures departures;
  private final Switches switches;

  /**
   * {@code proxy} is what the proxy itself runs with. {@code agentLimitMs} is a login rate limit
   * for the agent to enforce, so that an announced transfer can pass it.
   */
  public Agent(Hello proxy, OptionalInt agentLimitMs, Permissions permissions) {
    gate = new Gate(turn, roster, agentLimitMs);
    hello = gate.describe(proxy);
    var seating = new Seating(routes, roster, permissions);
    router = new Router(turn, routes, roster, seating, new Standby(turn, reporter), wakes);
    arrivals = new Arrivals(turn, routes, router);
    departures = new Departures(turn, reporter, roster, router);
    switches = new Switches(turn, reporter, roster, routes, seating, router, departures);
  }

  /**
   * A JVM takes over 100 ms to check its first cookie. The pace of a pass waits on the first
   * landings, so a proxy does better to spend that time before it takes players.
   */
  public static void warmUp() {
    CookieVerifier.warmUp();
  }

  public Step handle(Event event, Time time) {
    turn.time = time;
    // Before the event, so that a late timer cannot let a reply in after its deadline.
    switches.wake();
    departures.wake();
    arrivals.wake();
    router.wake();
    wakes.wake();
    gate.wake();
    reporter.wake();
    dispatch(event);

    long wakeAtMs =
        LongStream.of(
                switches.wakeAtMs(),
                departures.wakeAtMs(),
                arrivals.wakeAtMs(),
                router.wakeAtMs(),
                wakes.wakeAtMs(),
                reporter.wakeAtMs())
            .reduce(Time.NEVER, Math::min);
    return new Step(
        turn.finish(),
        wakeAtMs == Time.NEVER
            ? OptionalLong.empty()
            : OptionalLong.of(wakeAtMs - time.monotonicMs()));
  }

  /**
   * Whether {@code /server} with this target is more than a connect to a server that the proxy has
   * registered: it names a group, or a world that is not open.
   */
  public boolean needsCommand(String target, boolean isRegistered) {
    String name = target.toLowerCase(Locale.ROOT);
    if (isRegistered && routes.server(name) == null) return false;
    return routes.hasGroup(name) || (routes.worldsOf(name).isPresent() && !routes.isOpen(name));
  }

  /** What a player may name to {@code /server}, given the servers that the proxy knows. */
  public List<String> destinations(int connection, List<String> registered) {
    Connection player = roster.get(connection);
    return player == null ? List.of() : router.destinations(player, registered);
  }

  private void dispatch(Event event) {
    if (event instanceof Event.SessionOpened) {
      endSession();
      routes.beginSession();
      reporter.open(hello);
      sendRoster();
    } else if (event instanceof Event.SessionClosed) {
      endSession();
    } else if (event instanceof Event.Message message) {
      obey(message.message());
    } else if (event instanceof Event.Handshake handshake) {
      gate.handshake(handshake);
    } else if (event instanceof Event.LoginStart start) {
      gate.loginStart(start.connection(), start.name());
    } else if (event instanceof Event.OfPlayer ofPlayer) {
      if (event instanceof Event.Closed) gate.forget(ofPlayer.connection());
      Connection player = roster.get(ofPlayer.connection());
      if (player != null) follow(player, ofPlayer);
    }
  }

  private void follow(Connection player, Event.OfPlayer event) {
    if (event instanceof Event.Login login) {
      player.logIn(login);
      roster.publish(player);
    } else if (event instanceof Event.Identify) {
      arrivals.identify(player);
    } else if (event instanceof Event.Join) {
      arrivals.join(player);
    } else if (event instanceof Event.Connect connect) {
      callOffTransfer(player);
      switches.connect(player, connect.server());
    } else if (event instanceof Event.Connected connected) {
      callOffTransfer(player);
      player.reach(connected.server());
      roster.publish(player);
      wakes.reached(player);
    } else if (event instanceof Event.ConnectFailed failed) {
      router.connectFailed(player, failed.server());
    } else if (event instanceof Event.Kicked kick) {
      callOffTransfer(player);
      if (kick.keptServer()) router.switchRefused(player, kick.server());
      else router.serverLost(player, kick.server(), kick.cause());
    } else if (event instanceof Event.ServerCommand command) {
      router.command(player, command.target().toLowerCase(Locale.ROOT));
    } else if (event instanceof Event.Cookie answer) {
      arrivals.cookie(player, answer.cookie());
      departures.cookie(player, answer.cookie());
    } else if (event instanceof Event.Closed) {
      callOffTransfer(player);
      arrivals.forget(player);
      router.forget(player);
      wakes.forget(player);
      roster.remove(player);
    }
  }

  private void obey(CoordinatorMessage message) {
    switch (message.getBodyCase()) {
      case TABLE -> apply(message.getTable());
      case LOADS -> routes.applyLoads(message.getLoads().getLoadsList());
      case LEAVING -> {
        switches.asking = message.getLeaving().getTransfers();
        reporter.acknowledgeLeaving();
      }
      case WARN -> warn(message.getWarn());
      case TRANSFER -> force(message.getTransfer());
      case SWITCH_REPLY -> switches.reply(message.getSwitchReply());
      case SETTLED -> departures.settle(message.getSettled().getTransferId());
      case MOVE -> move(message.getMove());
      case TELL -> tell(message.getTell());
      case RESYNC -> {
        sendRoster();
        wakes.askAgain();
      }
      case ANNOUNCE -> announce(message.getAnnounce());
      case ALERT -> Alerts.show(message.getAlert().getMessage(), roster, turn);
      default -> {
        // A heartbeat, a reply, or a message from a newer coordinator.
      }
    }
  }

  private void apply(Table table) {
    boolean isFirst = !routes.isOfThisSession();
    if (!routes.apply(table)) return;
    reporter.acknowledgeTable(table.getVersion());
    if (isFirst) wakes.askAgain();
  }

  private void tell(Tell tell) {
    Connection player = roster.get(tell.getConnection());
    if (player == null) return;
    wakes.forget(player);
    turn.emit(new Effect.Tell(player.id, tell.getLine(), tell.getActionBar()));
  }

  private void announce(Announce announce) {
    gate.announce(announce);
    reporter.change(Change.newBuilder().setAnnounced(announce.getTransferId()));
  }

  private void warn(Warn order) {
    Connection player = roster.get(order.getConnection());
    if (player != null) departures.warn(player, order.getSeconds());
  }

  private void force(Transfer order) {
    Connection player = roster.get(order.getConnection());
    boolean staysPut =
        player != null
            && player.isAtRest()
            && player.server.equals(order.getServer())
            && !switches.isHeld(player);
    if (staysPut && departures.mayAttempt(player)) departures.begin(player, order);
    else departures.decline(order);
  }

  private void move(Move order) {
    Connection player = roster.get(order.getConnection());
    if (player == null) return;
    wakes.forget(player);
    if (order.getTarget().isEmpty()) router.sendToFallback(player);
    else router.send(player, order.getTarget());
  }

  private void callOffTransfer(Connection player) {
    switches.callOff(player);
    departures.callOff(player);
  }

  private void sendRoster() {
    reporter.roster(roster.players(), departures.unsettled());
  }

  private void endSession() {
    reporter.close();
    switches.endSession();
  }
}
