import type {
  CoordinatorMessage,
  Hello,
  Move,
  Place,
  Table,
  TableChange,
  Tell,
  Transfer,
} from "../agent-protocol/messages.ts";
import { type CookieVerifier, verifyCookie } from "../agent-protocol/verify-cookie.ts";
import { DEFAULT_READ_TIMEOUT_MS } from "../minecraft/timeouts.ts";
import { withFields } from "../runtime/with-fields.ts";
import { Accounts } from "./accounts.ts";
import { Arrivals } from "./arrivals.ts";
import type { Connection, HasPermission } from "./connection.ts";
import { CookieCheck } from "./cookie-check.ts";
import { Departures } from "./departures.ts";
import { Endings } from "./endings.ts";
import {
  type AgentEvent,
  type ClosedBy,
  type PlayerEvent,
  type Step,
  type Time,
  Turn,
} from "./events.ts";
import { Gate } from "./gate.ts";
import { plainText } from "../model/text/words.ts";
import { cleanHostname } from "./hostname.ts";
import { Kicks } from "./kicks.ts";
import { Newcomers } from "./newcomers.ts";
import { Places } from "./places.ts";
import { Queue } from "./queue.ts";
import { Reporter } from "./reporter.ts";
import { Rescue } from "./rescue.ts";
import { Roster } from "./roster.ts";
import { Router } from "./router.ts";
import { Routes } from "./routes.ts";
import { Seating } from "./seating.ts";
import { Silences } from "./silences.ts";
import { Switches } from "./switches.ts";
import { texts } from "./texts.ts";
import { Trials } from "./trials.ts";
import { WakeRequests } from "./wake-requests.ts";

/** Only a timer that is late shows that the proxy stood still, so one is always set. */
const LONGEST_SLEEP_MS = 5_000;

export interface AgentOptions {
  /** What the proxy itself runs with. */
  hello: Hello;
  /** A login rate limit for the agent to enforce, so that an announced transfer can pass it. */
  agentLimitMs?: number | undefined;
  /** After how long the proxy disconnects a player whose server is silent. */
  readTimeoutMs?: number;
  /** By default nobody has any permission. */
  hasPermission?: HasPermission;
  /** Whether a login plugin says that they have yet to give their password. By default none does. */
  awaitsLogin?: (connection: number) => boolean;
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
  private readonly wakeRequests = new WakeRequests(this.turn, this.reporter, this.routes);
  private readonly silences = new Silences(this.turn, this.reporter, this.routes, this.roster);
  private readonly endings = new Endings(this.turn);
  private readonly places = new Places(this.turn, this.reporter);
  private readonly gate: Gate;
  private readonly accounts: Accounts;
  private readonly kicks: Kicks;
  private readonly rescue: Rescue;
  private readonly seating: Seating;
  private readonly router: Router;
  private readonly queue: Queue;
  private readonly newcomers: Newcomers;
  private readonly arrivals: Arrivals;
  private readonly departures: Departures;
  private readonly switches: Switches;
  /** The parts that keep time, in the order that they are given it. */
  private readonly timed: { tick(): void; readonly tickAtMs?: number }[];
  private tickAtMs = Infinity;

  constructor(private readonly options: AgentOptions) {
    const { turn, reporter, roster, routes, silences } = this;
    const { hasPermission = () => false } = options;
    const trials = new Trials(turn, reporter, routes, hasPermission);
    const seating = new Seating(routes, roster, silences, trials, hasPermission);
    const cookies = new CookieCheck(options.verifyCookie ?? verifyCookie);
    const awaitsLogin = ({ id }: Connection) => options.awaitsLogin?.(id) ?? false;
    const router = new Router(
      turn,
      reporter,
      routes,
      roster,
      seating,
      this.wakeRequests,
      awaitsLogin,
    );
    this.gate = new Gate(turn, roster, options.agentLimitMs);
    this.seating = seating;
    this.router = router;
    this.queue = new Queue(turn, reporter, routes, seating, router, this.places);
    this.newcomers = new Newcomers(turn, routes, seating, router, this.places, this.queue);
    this.arrivals = new Arrivals(turn, routes, this.newcomers, cookies);
    this.departures = new Departures(turn, reporter, roster, router);
    this.switches = new Switches(turn, reporter, roster, routes, seating, router, this.departures);
    this.accounts = new Accounts(turn, reporter, routes, options.hello.kicksExistingPlayers);
    this.kicks = new Kicks(turn, routes, roster, seating, router, trials);
    const { readTimeoutMs = DEFAULT_READ_TIMEOUT_MS } = options;
    this.rescue = new Rescue(turn, routes, seating, silences, router, readTimeoutMs);
    const { switches, departures, accounts, arrivals, kicks, wakeRequests, gate } = this;
    this.timed = [
      silences,
      switches,
      departures,
      accounts,
      arrivals,
      this.places,
      this.newcomers,
      kicks,
      router,
      wakeRequests,
      gate,
      reporter,
    ];
  }

  handle(event: AgentEvent, time: Time): Step {
    this.turn.time = time;
    this.endings.noteLateness(time.monotonicMs - this.tickAtMs);
    // Before the event, so that a late timer cannot let a reply in after its deadline.
    for (const part of this.timed) part.tick();
    this.dispatch(event);

    const wanted = this.timed.map(({ tickAtMs = Infinity }) => tickAtMs);
    this.tickAtMs = Math.min(time.monotonicMs + LONGEST_SLEEP_MS, ...wanted);
    return { effects: this.turn.finish(), tickInMs: this.tickAtMs - time.monotonicMs };
  }

  /** What a player may name to `/server`. */
  destinations(connection: number): string[] {
    const player = this.roster.get(connection);
    return player ? this.seating.destinations(player) : [];
  }

  /** What the server list says to a client that asks by this name, if that leads to something closed. */
  closureAt(host: string): string {
    return plainText(this.routes.closureAt(cleanHostname(host)));
  }

  private dispatch(event: AgentEvent): void {
    switch (event.type) {
      case "tick":
        return;
      case "sessionOpened":
        this.endSession();
        this.routes.beginSession();
        this.reporter.open(
          withFields(this.gate.describe(this.options.hello), {
            reportsEndings: true,
            takesCommands: true,
            takesTableChanges: true,
          }),
        );
        return this.sendRoster();
      case "sessionClosed":
        return this.endSession();
      case "message":
        return this.onMessage(event.message);
      case "handshake":
        return this.gate.handshake(event);
      case "loginStart":
        return this.onLoginStart(event.connection, event.name);
      case "serverChecked":
        return this.kicks.serverChecked(event.server, event.isUp);
      default: {
        if (event.type === "closed") this.gate.forget(event.connection);
        const player = this.roster.get(event.connection);
        if (player) this.onPlayerEvent(player, event);
      }
    }
  }

  private onLoginStart(connection: number, name: string): void {
    this.gate.loginStart(connection, name);
    const player = this.roster.get(connection);
    if (!player?.transferIntent) return;
    player.transferName = name;
    this.roster.publish(player);
  }

  private onPlayerEvent(player: Connection, event: PlayerEvent): void {
    const { time } = this.turn;
    player.checkTicket(time.monotonicMs);
    switch (event.type) {
      case "namesake":
        return this.accounts.namesake(player, this.roster.get(event.older));
      case "authenticated":
        return this.accounts.authenticated(player, event.uuid, event.name);
      case "login":
        player.logIn(event.uuid, event.name, event.protocolVersion, time);
        this.places.loggedIn(player);
        return this.roster.publish(player);
      case "brand":
        player.noteBrand(event.brand);
        return this.roster.publish(player);
      case "alive":
        return this.accounts.alive(player);
      case "silent":
        return this.rescue.onSilent(player, event);
      case "join":
        return this.arrivals.join(player);
      case "connect":
        return this.onConnect(player, event.server);
      case "connected":
        return this.onConnected(player, event.server);
      case "connectFailed":
        return this.router.connectFailed(player, event.server);
      case "vetoed":
        this.kicks.cutShort(player);
        return this.router.vetoed(player, event.server);
      case "transferVetoed":
        return this.departures.vetoed(player);
      case "kicked":
        this.callOffTransfer(player);
        return this.kicks.kicked(player, event);
      case "serverCommand":
        return this.queue.command(player, event.target.toLowerCase());
      case "leaveQueue":
        return this.queue.leave(player);
      case "cookie":
        this.arrivals.cookie(player, event.cookie);
        return this.departures.cookie(player, event.cookie);
      case "closed":
        return this.onClosed(player, event.by, event.reason);
    }
  }

  private onConnect(player: Connection, name: string): void {
    this.callOffTransfer(player);
    this.kicks.cutShort(player);
    this.newcomers.cutShort(player);
    if (this.endings.followsStandstill) return this.router.refuseGhost(player, name);
    const proceed = () => {
      const server = this.router.serverFor(player, name);
      if (server !== undefined) this.switches.connect(player, server);
    };
    if (!player.firstServer) this.newcomers.connect(player, name, proceed);
    else if (!player.server || !this.queue.connect(player, name)) proceed();
  }

  private onConnected(player: Connection, server: string): void {
    const { routes } = this;
    this.callOffTransfer(player);
    this.kicks.cutShort(player);
    this.silences.noteAlive(server);
    player.firstGroup ||= routes.server(server)?.group ?? server;
    if (player.explanation)
      this.turn.emit({ type: "chat", connection: player.id, text: player.explanation });
    player.reach(server, this.turn.time.monotonicMs);
    this.roster.publish(player);
    this.queue.reached(player);
    this.wakeRequests.reached(player);
  }

  private onClosed(player: Connection, by: ClosedBy, reason: string): void {
    this.callOffTransfer(player);
    if (by !== "transfer") this.departures.closedFirst(player);
    const { accounts, arrivals, newcomers, places, kicks, router, wakeRequests, roster } = this;
    accounts.closing(player, reason);
    for (const part of [accounts, arrivals, newcomers, places, kicks, router, wakeRequests])
      part.forget(player);
    roster.remove(player, this.endings.close(player, roster.describe(player), by, reason));
  }

  private onMessage(message: CoordinatorMessage): void {
    const { table, loads, leaving, warn, transfer, switchReply, settled, move, resync } = message;
    if (table) this.onTable(table);
    if (message.tableChange) this.onTableChange(message.tableChange);
    if (message.tablePart) this.routes.keepPart(message.tablePart.servers);
    if (loads) this.routes.applyLoads(loads.loads);
    if (leaving) {
      this.switches.asking = leaving.transfers;
      this.departures.onLeaving(leaving);
      this.reporter.acknowledge({ leaving: !leaving.calledOff });
    }
    const { tell, loginReply, probe, evict, kick, counted } = message;
    if (warn) this.about(warn.connection, (player) => this.departures.warn(player, warn.seconds));
    if (loginReply)
      this.about(loginReply.connection, (player) => this.accounts.reply(player, loginReply));
    if (probe) this.about(probe, (player) => this.accounts.probe(player));
    if (evict) this.about(evict, (player) => this.accounts.evict(player));
    if (kick) this.about(kick.connection, (player) => this.accounts.kick(player, kick.reason));
    if (counted) this.endings.counted(counted);
    if (transfer) this.onTransfer(transfer);
    if (switchReply) this.switches.reply(switchReply);
    if (settled) this.departures.settle(settled.transferId);
    if (move) this.about(move.connection, (player) => this.onMove(player, move));
    if (tell) this.about(tell.connection, (player) => this.onTell(player, tell));
    if (message.place) this.onPlace(message.place);
    if (message.unqueue) this.places.delete(message.unqueue.uuid, message.unqueue.target);
    if (message.lines) this.queue.lines = new Set(message.lines.groups);
    if (message.alert) this.onAlert(message.alert.message);
    if (resync) {
      this.sendRoster();
      this.wakeRequests.askAgain();
    }
    if (message.announce) {
      this.gate.announce(message.announce);
      this.reporter.change({ announced: message.announce.transferId });
    }
  }

  /** A message can cross its connection's end. */
  private about(connection: number, act: (player: Connection) => void): void {
    const player = this.roster.get(connection);
    if (!player) return;
    player.checkTicket(this.turn.time.monotonicMs);
    act(player);
  }

  private onTable(table: Table): void {
    const isFirst = !this.routes.isOfThisSession;
    if (!this.routes.apply(table)) return;
    this.reporter.acknowledge({ tableVersion: table.version });
    if (isFirst) this.wakeRequests.askAgain();
  }

  private onTableChange(change: TableChange): void {
    if (this.routes.applyChange(change))
      this.reporter.acknowledge({ tableVersion: change.version });
    else this.reporter.send({ wantsTable: true });
  }

  private onTell(player: Connection, { connection, line, actionBar }: Tell): void {
    this.wakeRequests.forget(player);
    this.turn.emit({ type: "tell", connection, line, actionBar });
  }

  private onAlert(message: string): void {
    const text = texts.alert(message);
    for (const { connection, server } of this.roster.players()) {
      if (server) this.turn.emit({ type: "chat", connection, text });
    }
  }

  private onTransfer(order: Transfer): void {
    const player = this.roster.get(order.connection);
    const staysPut =
      player?.atRest && player.server === order.server && !this.switches.isHeld(player);
    if (staysPut && this.departures.mayAttempt(player)) this.departures.begin(player, order);
    else this.departures.decline(order);
  }

  private onPlace(place: Place): void {
    const found = this.roster.get(place.connection);
    const player = found?.uuid === place.uuid ? found : undefined;
    this.queue.onPlace(place, player);
    if (player) this.newcomers.onPlace(player, place);
  }

  private onMove(player: Connection, { target, isTurn, isAsked }: Move): void {
    this.wakeRequests.forget(player);
    if (isTurn) {
      if (!this.newcomers.onTurn(player, target)) this.queue.onTurn(player, target);
    } else if (isAsked) this.queue.command(player, target);
    else if (target) this.router.send(player, target);
    else this.router.sendToFallback(player);
  }

  private callOffTransfer(player: Connection): void {
    this.switches.callOff(player);
    this.departures.callOff(player);
  }

  private sendRoster(): void {
    this.reporter.roster({
      players: this.roster.players(),
      departures: this.departures.unsettled(),
      endings: this.endings.list(),
      places: this.places.list(),
    });
  }

  private endSession(): void {
    this.reporter.close();
    this.switches.endSession();
    this.accounts.endSession();
    this.newcomers.endSession();
  }
}
