import { Access } from "../../agent-protocol/messages.ts";
import { UsherError } from "../../model/errors.ts";
import { type Phrase, phrase } from "../../model/phrase.ts";
import { notFound } from "../../model/words.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Moment } from "../../runtime/moment.ts";
import { accessOf } from "../roster/tables.ts";
import type { NetworkState } from "../state.ts";
import { cutShort, playerQuit, targetClosed, targetFull } from "./not-moved.ts";

/** An agent that refuses a move tells only the player, so a refusal shows as nothing happening. */
const BEGIN_MS = 2_000;
const ARRIVE_MS = 15_000;

interface Send {
  uuid: string;
  name: string;
  from: string;
  target: string;
  /** The server that is sending them away, which has no say once they are elsewhere. */
  host: string | undefined;
  askedAtMs: number;
  orderedAtMs?: number;
  /** The table that lets them in. */
  tableVersion: number;
  settle?(result: string | UsherError): void;
}

/** Moves players whom someone has asked to move, and follows each until they arrive. */
export class Sends {
  /** By UUID, target and host. Asking twice moves the player once. */
  private readonly pending = new Map<string, Send & { result: Promise<string> }>();

  constructor(
    private readonly state: NetworkState,
    private readonly clock: Clock,
    private readonly changed: () => void,
  ) {}

  /** Throws unless the target is a server, a group, or empty, which stands for a fallback. */
  check(target: string): void {
    const { servers, topology } = this.state;
    const known = [...(topology?.serverGroups ?? []).map(({ name }) => name), ...servers.keys()];
    if (target && !known.includes(target)) throw notFound("server or group", target, known);
  }

  /** Resolves to the server that the player has reached. */
  send(uuid: string, target: string, host?: string): Promise<string> {
    this.check(target);
    const key = `${uuid} ${target} ${host ?? ""}`;
    const under = this.pending.get(key);
    if (under) return under.result;
    const [transfer] = this.state.ledger.ofPlayer(uuid);
    const { name = uuid, server = "" } = this.state.roster.newest(uuid)?.player ?? transfer ?? {};
    const send: Send = {
      uuid,
      name,
      from: host ?? server,
      target,
      host,
      askedAtMs: this.clock.nowMs(),
      tableVersion: this.state.tables.version,
    };
    const result = new Promise<string>((resolve, reject) => {
      send.settle = (outcome) => (typeof outcome === "string" ? resolve(outcome) : reject(outcome));
    });
    this.pending.set(key, { ...send, result });
    this.changed();
    return result;
  }

  run(moment: Moment): void {
    for (const [key, send] of this.pending) {
      const result = this.advance(send, moment);
      if (!result) continue;
      this.pending.delete(key);
      send.settle?.(typeof result === "string" ? result : new UsherError("NotMoved", result));
    }
  }

  stop(): void {
    for (const send of this.pending.values()) send.settle?.(cutShort(send.name));
  }

  /** The server that was reached, why none will be, or undefined while it is too early to say. */
  private advance(send: Send, moment: Moment): string | Phrase | undefined {
    const { uuid, name, target, host, askedAtMs } = send;
    const { roster, ledger, proxies } = this.state;
    const presence = roster.newest(uuid);
    if (presence && this.hasArrived(send, presence.player.server)) return presence.player.server;
    if (!presence && !ledger.isMoving(uuid)) return playerQuit(name);
    if (moment.reached(askedAtMs + ARRIVE_MS))
      return phrase("refused.late", "%s has not arrived in %s s", name, ARRIVE_MS / 1000);

    const session = presence && proxies.get(presence.proxy)?.heard;
    const isAtRest = presence?.player.server && !presence.player.connectingTo;
    if (!session || !isAtRest || ledger.isMoving(uuid)) return undefined;
    if (send.orderedAtMs === undefined) {
      if (host && presence.player.server !== host)
        return phrase("refused.left", "%s has left %s", name, host);
      if (session.applied.tableVersion < send.tableVersion) return undefined;
      const obstacle = this.obstacle(send, moment.nowMs);
      if (obstacle) return obstacle;
      session.send({ move: { connection: presence.player.connection, target } });
      send.orderedAtMs = moment.nowMs;
    }
    if (!moment.reached(send.orderedAtMs + BEGIN_MS)) return undefined;
    const stayed = "%s is still on %s: a permission, a plugin or the server refused the move";
    return (
      this.obstacle(send, moment.nowMs) ??
      phrase("refused.stayed", stayed, name, presence.player.server)
    );
  }

  private hasArrived({ from, target, host }: Send, server: string): boolean {
    if (!target) return server !== "" && server !== from;
    // A server that sends its players to its own group means another of them.
    if (server === host) return target === host;
    const here = this.state.servers.get(server);
    // Sending someone to the group of a server that is leaving means getting them off that server.
    return (
      server === target || (here?.group === target && (server !== from || here.phase === "Ready"))
    );
  }

  private obstacle({ uuid, target, host }: Send, nowMs: number): Phrase | undefined {
    if (!target) return undefined;
    const open = [...this.state.servers.values()].filter(
      (server) =>
        server.name !== host &&
        (server.name === target || server.group === target) &&
        (accessOf(server) === Access.ACCESS_OPEN || server.allocation?.guests.includes(uuid)),
    );
    if (open.length === 0) return targetClosed(target);
    const hasSeat = open.some(({ name }) => this.state.freeSeats(name, nowMs) > 0);
    return hasSeat ? undefined : targetFull(target);
  }
}
