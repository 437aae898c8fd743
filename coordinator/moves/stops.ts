import type { Player } from "../../agent-protocol/messages.ts";
import type { ServerTopology } from "../../model/link/topology.ts";
import { type Phrase, phrase } from "../../model/text/phrase.ts";
import type { Moment } from "../../runtime/moment.ts";
import { fallbackRoom, type Room } from "../../view/fallback-room.ts";
import type { NetworkState } from "../roster/state.ts";
import { staysDown } from "../routing/worlds.ts";
import type { PlayerMessenger } from "./messenger.ts";
import type { Moves } from "./moves.ts";

const REMINDER_MS = 5_000;

/** Warns the players of a server that stops, and wishes them off it, and back if it is a world. */
export class ServerStops {
  /** Those that are giving notice, or giving up their players. */
  private readonly stopping = new Map<string, ServerTopology>();
  /** By server: who has been told, and how often. */
  private readonly told = new Map<string, Map<string, number>>();
  private hasTakenOver = false;

  constructor(
    private readonly state: NetworkState,
    private readonly moves: Moves,
    private readonly messenger: PlayerMessenger,
  ) {}

  onTopology(changed: string[]): void {
    const { servers } = this.state;
    for (const name of changed) {
      const server = servers.get(name);
      if (server?.phase === "Draining" || server?.world?.stop) this.stopping.set(name, server);
      else this.stopping.delete(name);
    }
    if (this.hasTakenOver) return;
    this.hasTakenOver = true;
    for (const { name: target, world } of servers.values())
      for (const uuid of world?.waiting ?? []) this.moves.wish({ cause: "wake", uuid, target });
  }

  /** A crash shows in the roster before it does in the topology. */
  onPlayer(before: Player | undefined, { uuid, server, tried }: Player): void {
    if (!before?.server || server || !tried.includes(before.server)) return;
    const lost = this.state.servers.get(before.server);
    if (lost?.world && !this.moves.has("wake", uuid))
      this.moves.wish({ cause: "wake", uuid, target: lost.name, suspects: lost.podUid });
  }

  run(moment: Moment): void {
    const { state, moves } = this;
    // A world keeps the old secret to the last, so its players wait for it on the new proxies.
    for (const { uuid, server: name, group } of state.ledger.open()) {
      const server = state.servers.get(name);
      if (!server?.world) continue;
      const isLeftBehind = state
        .proxiesOf(group)
        .some(({ topology }) => topology?.inService && topology.generation !== server.generation);
      if (isLeftBehind) this.park(uuid, server);
    }
    this.callOffNotices();
    for (const server of this.stopping.values()) {
      const { name: host, phase } = server;
      this.giveNotice(server, moment);
      if (phase !== "Draining") continue;
      for (const presence of state.roster.onServer(host)) {
        const { uuid } = presence.player;
        this.park(uuid, server);
        if (moves.has("drain", presence.id)) continue;
        // Each connection, since the server cannot stop while an older one of theirs is on it.
        moves.wish({ cause: "drain", uuid, target: "", host }, { presence });
      }
    }
  }

  private park(uuid: string, server: ServerTopology): void {
    if (server.world && !staysDown(server))
      this.moves.wish({ cause: "wake", uuid, target: server.name });
  }

  private callOffNotices(): void {
    for (const [name, players] of this.told) {
      const server = this.state.servers.get(name);
      if (server?.world?.stop) continue;
      this.told.delete(name);
      if (server?.phase !== "Ready") continue;
      for (const uuid of players.keys())
        this.messenger.chat(uuid, phrase("world.stays", "%s stays up after all.", name));
    }
  }

  private giveNotice(server: ServerTopology, moment: Moment): void {
    const { name, world } = server;
    if (!world?.stop || world.stop.atMs <= moment.nowMs) return;
    const { atMs, reason } = world.stop;
    const told = this.told.get(name) ?? new Map<string, number>();
    this.told.set(name, told);
    const round = moment.reached(atMs - REMINDER_MS) ? 2 : 1;
    const seconds = Math.ceil((atMs - moment.nowMs) / 1000);
    let line: Phrase | undefined;
    for (const { player } of this.state.roster.onServer(name)) {
      const { uuid } = player;
      if (told.get(uuid) === round) continue;
      line ??= noticeOf(
        name,
        world.ends ? "Stopped" : reason,
        seconds,
        this.roomFor(server, moment),
      );
      this.messenger.chat(uuid, line);
      told.set(uuid, round);
    }
  }

  private roomFor(server: ServerTopology, { nowMs }: Moment): Room {
    const { topology, servers, seats } = this.state;
    if (!topology) return "none";
    const network = { ...topology, servers: [...servers.values()] };
    return fallbackRoom(server, network, (name) => seats.of(name, nowMs).taken);
  }
}

function noticeOf(name: string, reason: string, seconds: number, room: Room): Phrase {
  const stops = phrase("world.stops", "%s stops in %s seconds.", name, seconds);
  if (room === "enough") return reason === "Stopped" ? stops : promiseOf(name, reason, seconds);
  const notice =
    reason === "Stopped"
      ? stops
      : phrase("world.goes-down", "%s goes down for a while in %s seconds.", name, seconds);
  return room === "none"
    ? phrase(
        "world.no-room",
        "%s No other server can take you, so you will be disconnected.",
        notice,
      )
    : phrase(
        "world.little-room",
        "%s If no other server has a seat for you, you will be disconnected.",
        notice,
      );
}

function promiseOf(name: string, reason: string, seconds: number): Phrase {
  return reason === "Maintenance"
    ? phrase(
        "world.maintenance",
        "%s stops for maintenance in %s seconds. You will be brought back.",
        name,
        seconds,
      )
    : phrase(
        "world.restarts",
        "%s restarts in %s seconds. You will be brought back.",
        name,
        seconds,
      );
}
