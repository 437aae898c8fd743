import { isDeepStrictEqual } from "node:util";
import type { Ending, Player } from "../agent-protocol/messages.ts";
import type { Connection } from "./connection.ts";
import type { Reporter } from "./reporter.ts";

/** Who is on this proxy, and what the coordinator has been told of each. */
export class Roster {
  // By UUID, so that a player who comes back to this proxy is neither warned nor tried again.
  readonly warned = new Set<string>();
  readonly attempted = new Set<string>();

  private readonly connections = new Map<number, Connection>();
  private readonly published = new Map<number, Player>();
  private readonly seats = new Map<string, number>();
  private readonly playing = new Map<string, number>();

  constructor(private readonly reporter: Reporter) {}

  get(id: number): Connection | undefined {
    return this.connections.get(id);
  }

  players(): Player[] {
    return [...this.published.values()];
  }

  /** The players of this proxy who are on the server or connecting to it. */
  seatsOn(server: string): number {
    return this.seats.get(server) ?? 0;
  }

  /** Those of them who are on it. */
  playersOn(server: string): number {
    return this.playing.get(server) ?? 0;
  }

  add(connection: Connection): void {
    this.connections.set(connection.id, connection);
    this.publish(connection);
  }

  /** Recounts the connection's seats and reports its entry, if that has changed. */
  publish(connection: Connection): void {
    const before = this.published.get(connection.id);
    const player = this.describe(connection);
    if (isDeepStrictEqual(before, player)) return;
    this.count(before, -1);
    this.count(player, +1);
    this.published.set(connection.id, player);
    this.reporter.change({ player });
  }

  remove({ id }: Connection, ending: Ending | undefined): void {
    this.count(this.published.get(id), -1);
    this.published.delete(id);
    this.connections.delete(id);
    this.reporter.change({ left: id, ending });
  }

  private count(player: Player | undefined, step: number): void {
    for (const server of new Set([player?.server, player?.connectingTo]))
      add(this.seats, server, step);
    add(this.playing, player?.server, step);
  }

  describe(connection: Connection): Player {
    return {
      connection: connection.id,
      address: connection.address,
      uuid: connection.uuid,
      name: connection.name,
      server: connection.server,
      connectingTo: connection.connectingTo,
      tried: [...connection.tried],
      client: connection.client,
      warned: this.warned.has(connection.uuid),
      attempted: this.attempted.has(connection.uuid),
      firstServer: connection.firstServer,
      cookieRefusal: connection.cookieRefusal,
      transferName: connection.transferName,
      loginAtMs: connection.loginAtMs,
    };
  }
}

function add(counts: Map<string, number>, server: string | undefined, step: number): void {
  if (!server) return;
  const count = (counts.get(server) ?? 0) + step;
  if (count === 0) counts.delete(server);
  else counts.set(server, count);
}
