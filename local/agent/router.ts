import { nearest } from "../../model/words.ts";
import type { Connection } from "./connection.ts";
import type { KickCause } from "./events.ts";
import type { Roster } from "./roster.ts";
import type { Routes } from "./routes.ts";
import type { Seating } from "./seating.ts";
import type { Standby } from "./standby.ts";
import { type Text, texts } from "./texts.ts";
import type { Turn } from "./turn.ts";
import type { Wakes } from "./wakes.ts";

/** Takes players to servers through this proxy: joins, switches, moves and fallbacks. */
export class Router {
  constructor(
    private readonly turn: Turn,
    private readonly routes: Routes,
    private readonly roster: Roster,
    private readonly seating: Seating,
    private readonly standby: Standby,
    private readonly wakes: Wakes,
  ) {}

  get wakeAtMs(): number {
    return this.standby.wakeAtMs;
  }

  wake(): void {
    for (let player = this.standby.due(); player; player = this.standby.due()) {
      this.lookAgain(player);
    }
  }

  forget(player: Connection): void {
    this.standby.release(player);
  }

  join(player: Connection): void {
    const wanted = player.ticket?.server;
    player.searchGroups = this.groupsToJoin(player);
    if (!player.ticket) this.wakeByHostname(player);
    if (wanted && !this.seating.refusal(player, wanted)) this.head(player, "route", wanted);
    else this.search(player, texts.noSeat());
  }

  connect(player: Connection, server: string): void {
    this.endStandby(player);
    if (player.inFlight && player.server) return this.deny(player, texts.inProgress());
    const refusal = this.seating.refusal(player, server);
    if (!refusal) return this.head(player, "allow", server);
    player.stopConnecting();
    // Denying a player who has no server would strand or disconnect them.
    if (player.server) this.deny(player, refusal);
    else this.divert(player, refusal);
  }

  connectFailed(player: Connection, server: string): void {
    if (player.connectingTo !== server) return;
    if (player.inFlight) player.markTried(server);
    player.stopConnecting();
    this.roster.publish(player);
  }

  switchRefused(player: Connection, server: string): void {
    this.connectFailed(player, server);
    this.turn.emit({ type: "passKick", connection: player.id });
  }

  serverLost(player: Connection, server: string, cause: KickCause): void {
    this.endStandby(player);
    const previous = player.server;
    if (previous) {
      player.searchGroups = this.routes.groupsAfter(previous);
      player.tried = [];
    }
    player.server = "";
    player.stopConnecting();
    player.markTried(server);
    player.foundFull.delete(server);
    this.roster.publish(player);

    if (this.turn.time.monotonicMs < player.departingUntilMs) {
      // The server may have seen the player's new connection first. A redirect would be a ghost.
      this.turn.emit({ type: "passKick", connection: player.id });
    } else if (previous && previous !== server && !this.seating.refusal(player, previous)) {
      // Since 1.20.2 a switch lets go of the old server before the new one has said yes.
      this.head(player, "route", previous);
    } else if (cause === "full" && !player.firstServer) {
      player.foundFull.add(server);
      this.search(player, texts.noSeat());
    } else if (cause !== "other" || this.routes.isDrainingOrGone(server)) {
      this.search(player, texts.noFallback(server));
    } else {
      this.turn.emit({ type: "passKick", connection: player.id });
    }
  }

  /** Starts a switch to a server or a group, or tells the player why not. */
  send(player: Connection, target: string): void {
    const text = this.startSwitch(player, target);
    if (text) this.turn.emit({ type: "chat", connection: player.id, text });
  }

  /** The player's own `/server`, which unlike a move may wake a world. */
  command(player: Connection, target: string): void {
    const text = this.startSwitch(player, target);
    if (!text) return;
    if (player.atRest && this.seating.mayWake(player, target)) this.askFor(player, target, text);
    else this.turn.emit({ type: "chat", connection: player.id, text });
  }

  destinations(player: Connection): string[] {
    return this.seating.destinations(player);
  }

  sendToFallback(player: Connection): void {
    if (!player.atRest) return;
    const server = this.seating.pick(player, this.routes.groupsAfter(player.server), player.tried);
    if (server) return this.head(player, "move", server);
    // The player still has a server, so the next order can afford to try them all again.
    player.tried = [];
    this.roster.publish(player);
  }

  private groupsToJoin({ ticket, host }: Connection): readonly string[] {
    if (ticket?.server) return this.routes.groupsAfter(ticket.server);
    const ordinary = this.routes.groupsForHost(host);
    return ticket ? [ticket.group, ...ordinary] : ordinary;
  }

  private wakeByHostname(player: Connection): void {
    const group = this.routes.groupAt(player.host)?.name;
    if (!group || !this.seating.mayWake(player, group)) return;
    if (!this.seating.pick(player, [group], []))
      this.askFor(player, group, this.seating.groupRefusal(player, group));
  }

  private askFor(player: Connection, target: string, refusal: Text): void {
    this.wakes.ask(player, target, this.routes.isUp(target) ? refusal : texts.cannotWake(target));
  }

  private startSwitch(player: Connection, target: string): Text | undefined {
    if (!player.atRest) return texts.inProgress();
    if (player.server === target) return texts.alreadyThere(target);
    if (this.routes.server(target)) {
      const refusal = this.seating.refusal(player, target);
      if (!refusal) this.head(player, "move", target);
      return refusal;
    }
    if (!this.routes.group(target)) {
      const worlds = this.routes.worldsOf(target);
      if (worlds)
        return this.seating.mayJoin(player, worlds.name)
          ? texts.closed(target)
          : texts.forbidden(target);
      return texts.unknown(target, nearest(target, this.seating.destinations(player)));
    }
    const server = this.seating.pick(player, [target], []);
    const isThere = this.routes.server(player.server)?.group === target;
    // The name that leads a guest to their match must not lead them out of it.
    const isInMatch = isThere && this.seating.isGuest(player, player.server);
    if (server && (!isInMatch || this.seating.isGuest(player, server))) {
      this.head(player, "move", server);
      return undefined;
    }
    return isThere ? texts.alreadyThere(target) : this.seating.groupRefusal(player, target);
  }

  private lookAgain(player: Connection): void {
    const otherwise = this.standby.release(player);
    if (otherwise) this.search(player, otherwise, player.ruledOut);
  }

  /** Questions are answered in order, so a new one cannot leave an older one waiting. */
  private endStandby(player: Connection): void {
    const otherwise = this.standby.release(player);
    if (!otherwise) return;
    player.standbyUntilMs = -Infinity;
    this.search(player, otherwise, player.ruledOut);
  }

  private search(player: Connection, otherwise: Text, skip = player.tried): void {
    const server = this.seating.pick(player, player.searchGroups, skip);
    if (server) return this.head(player, "route", server);
    const waits = this.seating.lacksOnlyASeat(player) && this.standby.hold(player, otherwise);
    if (waits) this.roster.publish(player);
    else this.turnAway(player, otherwise);
  }

  private divert(player: Connection, otherwise: Text): void {
    const server = this.seating.pick(player, player.searchGroups, player.tried);
    if (server) this.head(player, "allow", server);
    else this.turnAway(player, otherwise);
  }

  private turnAway(player: Connection, text: Text): void {
    this.roster.publish(player);
    this.turn.emit({ type: "disconnect", connection: player.id, text });
  }

  private head(player: Connection, type: "route" | "allow" | "move", server: string): void {
    player.connectingTo = server;
    player.inFlight = type === "allow";
    // Report it first, or a connect could land on a server whose count has read zero.
    this.roster.publish(player);
    this.turn.emit({ type, connection: player.id, server });
  }

  private deny(player: Connection, text: Text): void {
    this.roster.publish(player);
    this.turn.emit({ type: "deny", connection: player.id });
    this.turn.emit({ type: "chat", connection: player.id, text });
  }
}
