import { UsherError } from "../../model/errors.ts";
import { phrase } from "../../model/phrase.ts";
import type { Whereabouts } from "../commands/lookup.ts";
import { cutShort, playerQuit } from "../commands/not-moved.ts";
import type { NetworkState } from "../state.ts";
import { whyNotStarting } from "./not-starting.ts";
import type { Waiters } from "./waiters.ts";

interface Follower {
  uuid: string;
  name: string;
  world: string;
  settle(error?: UsherError): void;
}

/** Callers who wait to hear how a player's wait for a world ends. */
export class Followers {
  private readonly all = new Set<Follower>();

  constructor(
    private readonly state: NetworkState,
    private readonly waiters: Waiters,
    private readonly changed: () => void,
  ) {}

  /** Moves nobody: the wait does that, and spares a player who has gone on to something else. */
  follow({ player: { uuid, name } }: Whereabouts, world: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle = (error?: UsherError) => (error ? reject(error) : resolve());
      this.all.add({ uuid, name, world, settle });
      this.changed();
    });
  }

  run(): void {
    for (const follower of this.all) {
      if (this.waiters.isWaiting(follower.uuid, follower.world)) continue;
      this.all.delete(follower);
      follower.settle(this.whyNotThere(follower));
    }
  }

  stop(): void {
    for (const follower of this.all) follower.settle(cutShort(follower.name));
  }

  private whyNotThere({ uuid, name, world }: Follower): UsherError | undefined {
    const presence = this.state.roster.newest(uuid);
    if (presence?.player.server === world) return undefined;
    const reason = presence
      ? phrase("refused.not-waiting", "%s is no longer waiting for %s", name, world)
      : playerQuit(name);
    return (
      whyNotStarting(world, this.state.servers.get(world)) ?? new UsherError("NotMoved", reason)
    );
  }
}
