import { UsherError } from "../../model/errors.ts";
import { MAX_WAITING_WAKES } from "../../model/limits.ts";
import type { NetworkState } from "../roster/state.ts";
import { whyNotStarting } from "../routing/worlds.ts";

/** Callers who wait for a world to be Ready, whether or not a player does. */
export class WorldStarts {
  private readonly awaited = new Set<{ name: string; settle(error?: UsherError): void }>();

  constructor(
    private readonly state: NetworkState,
    private readonly changed: () => void,
  ) {}

  checkRoom(): void {
    if (this.awaited.size >= MAX_WAITING_WAKES)
      throw new UsherError("TooManyRequests", `${MAX_WAITING_WAKES} wakes are waiting already`);
  }

  awaitReady(name: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.awaited.add({ name, settle: (error) => (error ? reject(error) : resolve()) });
      this.changed();
    });
  }

  run(): void {
    for (const caller of this.awaited) {
      const server = this.state.servers.get(caller.name);
      const error = whyNotStarting(caller.name, server);
      if (!error && !(server?.phase === "Ready" && server.registered)) continue;
      this.awaited.delete(caller);
      caller.settle(error);
    }
  }

  stop(): void {
    for (const caller of this.awaited) {
      const reason = `the coordinator is stopping; ${caller.name} goes on starting`;
      caller.settle(new UsherError("NotRunning", reason));
    }
  }
}
