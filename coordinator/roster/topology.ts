import type { NetworkTopology, ServerTopology } from "../../model/link/topology.ts";

/** The operator's last topology, with what counts already although the operator has not said so. */
export class LiveTopology {
  /** Undefined until the operator has been heard. */
  network: NetworkTopology | undefined;
  servers = new Map<string, ServerTopology>();
  private stored: NetworkTopology | undefined;
  /** Doors that a command is closing. Two commands can close the same one. */
  private readonly closing = new Set<{ name: string }>();
  /** Servers that are closed so that they can be allocated. */
  private readonly reserved = new Set<string>();
  /** Stored, as the operator has replied. The next topology holds them. */
  private readonly allocated = new Map<string, ServerTopology["allocation"]>();

  constructor(private readonly seatChanged: (server: string) => void) {}

  store(topology: NetworkTopology): void {
    this.stored = topology;
    this.allocated.clear();
  }

  /** Makes the changes since the last call show. */
  refresh(): NetworkTopology | undefined {
    const { stored, servers: before } = this;
    if (!stored) return undefined;
    const servers = stored.servers.map((server) => this.overlaid(server));
    this.network = { ...stored, servers };
    this.servers = new Map(servers.map((server) => [server.name, server]));
    for (const name of before.keys()) if (!this.servers.has(name)) this.seatChanged(name);
    // Counting a server afresh restarts the time for which it has been idle.
    for (const { name, phase } of servers)
      if (before.get(name)?.phase !== phase) this.seatChanged(name);
    return this.network;
  }

  /** Returns what undoes it. */
  closeDoor(name: string): () => void {
    const door = { name };
    this.closing.add(door);
    return () => void this.closing.delete(door);
  }

  reserve(server: string): void {
    this.reserved.add(server);
  }

  isReserved(server: string): boolean {
    return this.reserved.has(server);
  }

  /** Returns whether that may open the server again. */
  unreserve(server: string): boolean {
    return this.reserved.delete(server) && !this.allocated.has(server);
  }

  /** Takes the operator's reply for true at once. With no allocation, the server is only kept back. */
  noteAllocated({ name, allocation }: Pick<ServerTopology, "name" | "allocation">): void {
    const server = this.servers.get(name);
    if (!server || server.allocation) return;
    this.allocated.set(name, allocation);
    this.servers.set(name, this.overlaid(server));
  }

  private overlaid(stored: ServerTopology): ServerTopology {
    const { name } = stored;
    let server = stored;
    for (const door of this.closing) if (door.name === name) server = { ...server, door: "Closed" };
    if (this.reserved.has(name)) server = { ...server, guestsOnly: true };
    if (!this.allocated.has(name)) return server;
    const allocation = this.allocated.get(name);
    return { ...server, guestsOnly: true, claimable: undefined, allocation };
  }
}
