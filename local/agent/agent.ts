import type {
  CoordinatorMessage,
  Hello,
  Move,
  Table,
  Tell,
  Transfer,
} from "../../agent-protocol/messages.ts";
import { type CookieVerifier, verifyCookie } from "../../agent-protocol/verify-cookie.ts";
import { Arrivals } from "./arrivals.ts";
import type { Connection } from "./connection.ts";
import { CookieCheck } from "./cookie-check.ts";
import { Departures } from "./departures.ts";
import type { AgentEvent, PlayerEvent, Step, Time } from "./events.ts";
import { Gate } from "./gate.ts";
import { Reporter } from "./reporter.ts";
import { Roster } from "./roster.ts";
import { Router } from "./router.ts";
import { Routes } from "./routes.ts";
import { type HasPermission, Seating } from "./seating.ts";
import { Standby } from "./standby.ts";
import { Switches } from "./switches.ts";
import { Turn } from "./turn.ts";
import { Wakes } from "./wakes.ts";

export interface AgentOptions {
  /** What the proxy itself runs with. */
  hello: Hello;
  /** A login rate limit for the agent to enforce, so that an announced transfer can pass it. */
  agentLimitMs?: number | undefined;
  /** By default nobody has any permission. */
  hasPermission?: HasPermission;
  verifyCookie?: CookieVerifier;
}

/**
 * The agent in a proxy, with no sockets and no timers: it takes an event and returns its effects.
 * The Velocity plugin's core is the same machine in Java, and both replay the same transcripts.
 */
export class Agent {
  private readonly turn = new Turn();
  private readonly reporter = new Reporter(this.turn);
  private readonly roster = new Roster(this.reporter);
  private readonly routes = new Routes(this.turn);
  private readonly wakes = new Wakes(this.turn, this.reporter, this.routes);
  private readonly gate: Gate;
  private readonly router: Router;
  private readonly arrivals: Arrivals;
  private readonly departures: Departures;
  private readonly switches: Switches;

  constructor(private readonly options: AgentOptions) {
    const { turn, reporter, roster, routes } = this;
    const seating = new Seating(routes, roster, options.hasPermission ?? (() => false));
    const cookies = new CookieCheck(options.verifyCookie ?? verifyCookie);
    const router = new Router(
      turn,
      routes,
      roster,
      seating,
      new Standby(turn, reporter),
      this.wakes,
    );
    this.gate = new Gate(turn, roster, options.agentLimitMs);
    this.router = router;
    this.arrivals = new Arrivals(turn, routes, router, cookies);
    this.departures = new Departures(turn, reporter, roster, router);
    this.switches = new Switches(turn, reporter, roster, routes, seating, router, this.departures);
  }

  handle(event: AgentEvent, time: Time): Step {
    this.turn.time = time;
    // Before the event, so that a late timer cannot let a reply in after its deadline.
    this.switches.wake();
    this.departures.wake();
    this.arrivals.wake();
    this.router.wake();
    this.wakes.wake();
    this.gate.wake();
    this.reporter.wake();
    this.dispatch(event);

    const wakeAtMs = Math.min(
      this.switches.wakeAtMs,
      this.departures.wakeAtMs,
      this.arrivals.wakeAtMs,
      this.router.wakeAtMs,
      this.wakes.wakeAtMs,
      this.reporter.heartbeatAtMs,
    );
    const wakeInMs = wakeAtMs === Infinity ? undefined : wakeAtMs - time.monotonicMs;
    return { effects: this.turn.finish(), wakeInMs };
  }

  /** What a player may name to `/server`. */
  destinations(connection: number): string[] {
    const player = this.roster.get(connection);
    return player ? this.router.destinations(player) : [];
  }

  private dispatch(event: AgentEvent): void {
    switch (event.type) {
      case "wake":
        return;
      case "sessionOpened":
        this.endSession();
        this.routes.beginSession();
        this.reporter.open(this.gate.describe(this.options.hello));
        return this.sendRoster();
      case "sessionClosed":
        return this.endSession();
      case "message":
        return this.obey(event.message);
      case "handshake":
        return this.gate.handshake(event);
      case "loginStart":
        return this.gate.loginStart(event.connection, event.name);
      default: {
        if (event.type === "closed") this.gate.forget(event.connection);
        const player = this.roster.get(event.connection);
        if (player) this.follow(player, event);
      }
    }
  }

  private follow(player: Connection, event: PlayerEvent): void {
    switch (event.type) {
      case "login":
        player.logIn(event.uuid, event.name, event.protocolVersion);
        return this.roster.publish(player);
      case "join":
        return this.arrivals.join(player);
      case "connect":
        this.callOffTransfer(player);
        return this.switches.connect(player, event.server);
      case "connected":
        this.callOffTransfer(player);
        player.reach(event.server);
        this.roster.publish(player);
        return this.wakes.reached(player);
      case "connectFailed":
        return this.router.connectFailed(player, event.server);
      case "kicked":
        this.callOffTransfer(player);
        if (event.keptServer) return this.router.switchRefused(player, event.server);
        return this.router.serverLost(player, event.server, event.cause);
      case "serverCommand":
        return this.router.command(player, event.target.toLowerCase());
      case "cookie":
        this.arrivals.cookie(player, event.cookie);
        return this.departures.cookie(player, event.cookie);
      case "closed":
        this.callOffTransfer(player);
        this.arrivals.forget(player);
        this.router.forget(player);
        this.wakes.forget(player);
        return this.roster.remove(player);
    }
  }

  private obey(message: CoordinatorMessage): void {
    const { table, loads, leaving, warn, transfer, switchReply, settled, move, resync } = message;
    if (table) this.apply(table);
    if (loads) this.routes.applyLoads(loads.loads);
    if (leaving) {
      this.switches.asking = leaving.transfers;
      this.reporter.acknowledge({ leaving: true });
    }
    if (warn) {
      const player = this.roster.get(warn.connection);
      if (player) this.departures.warn(player, warn.seconds);
    }
    if (transfer) this.force(transfer);
    if (switchReply) this.switches.reply(switchReply);
    if (settled) this.departures.settle(settled.transferId);
    if (move) this.move(move);
    if (message.tell) this.tell(message.tell);
    if (resync) {
      this.sendRoster();
      this.wakes.askAgain();
    }
    if (message.announce) {
      this.gate.announce(message.announce);
      this.reporter.change({ announced: message.announce.transferId });
    }
  }

  private apply(table: Table): void {
    const isFirst = !this.routes.isOfThisSession;
    if (!this.routes.apply(table)) return;
    this.reporter.acknowledge({ tableVersion: table.version });
    if (isFirst) this.wakes.askAgain();
  }

  private tell({ connection, line, actionBar }: Tell): void {
    const player = this.roster.get(connection);
    if (!player) return;
    this.wakes.forget(player);
    this.turn.emit({ type: "tell", connection, line, actionBar });
  }

  private force(order: Transfer): void {
    const player = this.roster.get(order.connection);
    const staysPut =
      player?.atRest && player.server === order.server && !this.switches.isHeld(player);
    if (staysPut && this.departures.mayAttempt(player)) this.departures.begin(player, order);
    else this.departures.decline(order);
  }

  private move({ connection, target }: Move): void {
    const player = this.roster.get(connection);
    if (!player) return;
    this.wakes.forget(player);
    if (target) this.router.send(player, target);
    else this.router.sendToFallback(player);
  }

  private callOffTransfer(player: Connection): void {
    this.switches.callOff(player);
    this.departures.callOff(player);
  }

  private sendRoster(): void {
    this.reporter.roster(this.roster.players(), this.departures.unsettled());
  }

  private endSession(): void {
    this.reporter.close();
    this.switches.endSession();
  }
}
