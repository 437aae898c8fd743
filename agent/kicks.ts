import { EndCause } from "../agent-protocol/messages.ts";
import type { Connection } from "./connection.ts";
import type { PlayerEvent, Turn } from "./events.ts";
import type { Roster } from "./roster.ts";
import type { Router } from "./router.ts";
import type { Routes } from "./routes.ts";
import type { Seating } from "./seating.ts";
import { texts } from "./texts.ts";
import { Timers } from "./timers.ts";
import type { Trials } from "./trials.ts";

/** Before each new try of a player's own seat. A data plugin may still be saving them. */
const RETRY_DELAYS_MS = [500, 1_500, 3_000];
/** A server that restarts puts its players out first, in any words, and stops listening soon after. */
const CHECK_EVERY_MS = 500;
const CHECKS = 4;
/** For one that has put out everyone, which makes a restart likelier than a ban. */
const CHECKS_WHEN_EMPTIED = 20;

type Kicked = Extract<PlayerEvent, { type: "kicked" }>;

/** A kick whose answer waits: for another try of the player's seat, or for checks of the server. */
interface Held {
  server: string;
  isRetry: boolean;
  checks: number;
}

/** Decides what becomes of a player whom a server has dropped or refused. */
export class Kicks {
  private readonly held = new Map<Connection, Held>();
  private readonly timers = new Timers<Connection>();

  constructor(
    private readonly turn: Turn,
    private readonly routes: Routes,
    private readonly roster: Roster,
    private readonly seating: Seating,
    private readonly router: Router,
    private readonly trials: Trials,
  ) {}

  get tickAtMs(): number {
    return this.timers.nextAtMs;
  }

  kicked(player: Connection, kick: Kicked): void {
    const { server, cause } = kick;
    this.cutShort(player);
    if (kick.keptServer) {
      this.trials.onKick(player, kick);
      this.router.connectFailed(player, server);
      return this.turn.emit({ type: "passKick", connection: player.id });
    }
    const previous = player.server;
    const heading = player.inFlight && player.connectingTo !== server ? player.connectingTo : "";
    const isGone = cause === "lost" || cause === "shutdown" || this.routes.isDrainingOrGone(server);
    // The server may have seen the player's new connection first. A redirect would be a ghost.
    const isFinal = this.turn.time.monotonicMs < player.departingUntilMs || cause === "duplicate";
    const retryMs = isGone || isFinal || heading ? undefined : retryDelayOf(player, server);
    const goesBack = !isFinal && retryMs === undefined && this.trials.onKick(player, kick);
    // The seat stays theirs until then, so that nobody takes the server for empty.
    this.router.leave(player, server, retryMs !== undefined);
    // A fallback's refusal is not why a player who has lost their server is out.
    if (player.parting?.cause !== EndCause.END_CAUSE_SERVER_LOST || isFinal)
      player.parting = { cause: causeOf(kick, isGone), reason: kick.reason, server };
    // Since 1.20.2 a switch lets go of the old server before the new one has said yes.
    const wayBack = heading || player.ticket?.from || previous;
    const isWayOpen =
      wayBack !== "" && !player.tried.includes(wayBack) && !this.seating.refusal(player, wayBack);
    const old = goesBack && (isWayOpen ? wayBack : this.seating.pickOld(player, server));

    if (isFinal) {
      this.pass(player);
    } else if (retryMs !== undefined) {
      player.retries++;
      this.hold(player, { server, isRetry: true, checks: 0 }, retryMs);
    } else if (old) {
      this.trials.explain(player, kick);
      this.router.route(player, old);
    } else if (isWayOpen) {
      this.router.route(player, wayBack);
    } else if (cause === "full" && !player.firstServer) {
      player.foundFull.add(server);
      this.router.search(player, texts.noSeat());
    } else if (isGone || cause === "full") {
      this.router.search(player, texts.noFallback(server));
    } else if (player.ticket || (player.firstServer && previous !== server)) {
      // They were only on their way to it, so its refusal is no reason to leave the network.
      const next = this.seating.pick(player, player.searchGroups, player.tried);
      if (next) this.router.route(player, next);
      else this.pass(player);
    } else {
      this.hold(player, { server, isRetry: false, checks: 0 }, CHECK_EVERY_MS);
    }
    if (goesBack) for (const other of this.held.keys()) this.sendBackAfterAll(other);
  }

  serverChecked(server: string, isUp: boolean): void {
    if (isUp) return;
    for (const [player, held] of this.held)
      if (held.server === server && !held.isRetry) this.rescue(player, server);
  }

  /** Questions are answered in order, so a new one cannot leave an older one waiting. */
  cutShort(player: Connection): void {
    if (this.forget(player)) this.pass(player);
  }

  /** Whether a kick of theirs was held. */
  forget(player: Connection): boolean {
    this.timers.delete(player);
    player.loneKick = undefined;
    return this.held.delete(player);
  }

  tick(): void {
    const toCheck = new Set<string>();
    const toPass: Connection[] = [];
    for (const player of this.timers.takeDue(this.turn.time.monotonicMs)) {
      const held = this.held.get(player);
      if (!held) continue;
      const { server, isRetry, checks } = held;
      if (isRetry) {
        this.forget(player);
        this.router.route(player, server);
      } else if (this.routes.isDrainingOrGone(server)) {
        this.rescue(player, server);
      } else if (checks >= (this.wasEmptied(server) ? CHECKS_WHEN_EMPTIED : CHECKS)) {
        toPass.push(player);
      } else {
        toCheck.add(server);
        this.hold(player, { ...held, checks: checks + 1 }, CHECK_EVERY_MS);
      }
    }
    for (const player of toPass) this.cutShort(player);
    for (const server of toCheck) this.turn.emit({ type: "checkServer", server });
  }

  private sendBackAfterAll(player: Connection): void {
    const { loneKick } = player;
    const old = loneKick && this.seating.pickOld(player, loneKick.server);
    if (!old) return;
    this.forget(player);
    this.trials.explain(player, loneKick);
    this.router.route(player, old);
  }

  /** It has put out several players, and has none left through any proxy. */
  private wasEmptied(server: string): boolean {
    if (this.roster.seatsOn(server) + this.routes.elsewhere(server) > 0) return false;
    let putOut = 0;
    for (const [player, held] of this.held)
      if (held.server === server && player.firstServer && ++putOut > 1) return true;
    return false;
  }

  private hold(player: Connection, held: Held, forMs: number): void {
    this.roster.publish(player);
    this.held.set(player, held);
    this.timers.set(player, this.turn.time.monotonicMs + forMs);
  }

  private rescue(player: Connection, server: string): void {
    this.forget(player);
    player.parting = {
      cause: EndCause.END_CAUSE_SERVER_LOST,
      reason: player.parting?.reason ?? "",
      server,
    };
    this.router.search(player, texts.noFallback(server));
  }

  private pass(player: Connection): void {
    player.stopConnecting();
    this.roster.publish(player);
    this.turn.emit({ type: "passKick", connection: player.id });
  }
}

/** Undefined unless a transfer took them from this very seat, and it has tries left. */
function retryDelayOf({ ticket, retries }: Connection, server: string): number | undefined {
  const ownSeat = ticket?.forced ? ticket.server : ticket?.from;
  return server === ownSeat ? RETRY_DELAYS_MS[retries] : undefined;
}

function causeOf({ cause }: Kicked, isGone: boolean): EndCause {
  if (cause === "duplicate") return EndCause.END_CAUSE_SECOND_LOGIN;
  return isGone ? EndCause.END_CAUSE_SERVER_LOST : EndCause.END_CAUSE_KICKED_BY_SERVER;
}
