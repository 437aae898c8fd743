import type { Player } from "../../agent-protocol/messages.ts";
import { MultiMap } from "../../runtime/multimap.ts";

/** One connection to one proxy. */
export interface Presence {
  readonly proxy: string;
  player: Player;
  /** When a forced transfer led back here. It goes once the player changes server. */
  landedAtMs?: number;
}

const NOBODY: ReadonlyMap<number, Presence> = new Map();

/** Who is where, as the agents last said. A silent proxy's part of it may be out of date. */
export class Roster {
  private readonly byProxy = new Map<string, Map<number, Presence>>();
  private readonly byServer = new MultiMap<string, Presence>();
  private readonly byUuid = new MultiMap<string, Presence>();
  private readonly byName = new MultiMap<string, Presence>();

  constructor(private readonly seatChanged: (server: string) => void) {}

  /** By connection, logins in progress included. */
  onProxy(proxy: string): ReadonlyMap<number, Presence> {
    return this.byProxy.get(proxy) ?? NOBODY;
  }

  /** Whoever is on a server or connecting to it. */
  atServer(server: string): ReadonlySet<Presence> {
    return this.byServer.get(server);
  }

  /** Oldest first. In a transfer, the new login can arrive before the old quit. */
  ofPlayer(uuid: string): ReadonlySet<Presence> {
    return this.byUuid.get(uuid);
  }

  newest(uuid: string): Presence | undefined {
    let newest: Presence | undefined;
    for (const presence of this.byUuid.get(uuid)) newest = presence;
    return newest;
  }

  /** Oldest first. */
  named(lowerCaseName: string): ReadonlySet<Presence> {
    return this.byName.get(lowerCaseName);
  }

  get playerCount(): number {
    return this.byUuid.size;
  }

  /** Each player once, at their newest connection. */
  *players(): Generator<Presence> {
    for (const uuid of this.byUuid.keys()) {
      const newest = this.newest(uuid);
      if (newest) yield newest;
    }
  }

  put(proxy: string, player: Player): Presence {
    const connections = this.byProxy.get(proxy) ?? new Map<number, Presence>();
    this.byProxy.set(proxy, connections);
    const presence = connections.get(player.connection) ?? { proxy, player };
    connections.set(player.connection, presence);
    if (presence.player.uuid !== player.uuid) this.unname(presence);
    if (player.uuid) {
      this.byUuid.add(player.uuid, presence);
      this.byName.add(player.name.toLowerCase(), presence);
    }
    this.unseat(presence);
    if (presence.player.server !== player.server) presence.landedAtMs = undefined;
    presence.player = player;
    for (const server of serversOf(player)) {
      this.byServer.add(server, presence);
      this.seatChanged(server);
    }
    return presence;
  }

  remove(proxy: string, connection: number): void {
    const presence = this.byProxy.get(proxy)?.get(connection);
    if (!presence) return;
    this.byProxy.get(proxy)?.delete(connection);
    this.unname(presence);
    this.unseat(presence);
  }

  removeProxy(proxy: string): void {
    for (const connection of this.onProxy(proxy).keys()) this.remove(proxy, connection);
    this.byProxy.delete(proxy);
  }

  private unname(presence: Presence): void {
    this.byUuid.delete(presence.player.uuid, presence);
    this.byName.delete(presence.player.name.toLowerCase(), presence);
  }

  private unseat(presence: Presence): void {
    for (const server of serversOf(presence.player)) {
      this.byServer.delete(server, presence);
      this.seatChanged(server);
    }
  }
}

function serversOf({ server, connectingTo }: Player): string[] {
  return [server, connectingTo].filter(Boolean);
}
