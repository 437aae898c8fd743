import type { NetworkTopology, ServerTopology } from "../model/topology.ts";

/** What counts already, although the operator's last topology does not say so. */
export class Overlay {
  /** Doors that a command is closing. Two commands can close the same one. */
  readonly closing = new Set<{ name: string }>();
  /** Servers that are closed so that they can be allocated. */
  readonly reserved = new Set<string>();
  /** Stored, as the operator has replied. The next topology holds them. */
  readonly claimed = new Map<string, ServerTopology["allocation"]>();

  over(topology: NetworkTopology): NetworkTopology {
    if (this.closing.size + this.reserved.size + this.claimed.size === 0) return topology;
    return { ...topology, servers: topology.servers.map((server) => this.overServer(server)) };
  }

  overServer(stored: ServerTopology): ServerTopology {
    const { name } = stored;
    let server = stored;
    for (const door of this.closing) if (door.name === name) server = { ...server, door: "Closed" };
    if (this.reserved.has(name)) server = { ...server, guestsOnly: true };
    if (!this.claimed.has(name)) return server;
    return {
      ...server,
      guestsOnly: true,
      claimable: undefined,
      allocation: this.claimed.get(name),
    };
  }
}
