// The maintenance lock on one machine. It is a file, so it holds across a restart of `usher up`.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "../../model/resources/core.ts";
import { typeMeta } from "../../model/resources/kinds.ts";
import { Label } from "../../model/resources/pod.ts";
import type { Cancel, Clock } from "../../runtime/clock.ts";
import { takeLockFile } from "./lock-file.ts";
import { identify, livingIn, type ProcessIdentity } from "../runner/process-identity.ts";
import type { EmbeddedStore } from "../store/store.ts";

const LOOK_MS = 250;
const LOCK = ".lock";

export class WorldLocks {
  constructor(private readonly path: string) {}

  /** Takes it for this process, or returns who has it. */
  take(world: string): ProcessIdentity | undefined {
    mkdirSync(this.path, { recursive: true });
    return livingIn(this.commandFile(world)) ?? takeLockFile(this.lockFile(world));
  }

  /** The lock then lasts as long as this command, even if its owner is killed. */
  share(world: string, pid: number): void {
    writeFileSync(this.commandFile(world), JSON.stringify(identify(pid)));
  }

  release(world: string): void {
    rmSync(this.commandFile(world), { force: true });
    rmSync(this.lockFile(world), { force: true });
  }

  /** Keeps a Job in the store for each lock, so that the operator does what it does in a cluster. */
  showAsJobs(store: EmbeddedStore, namespace: string, clock: Clock): Cancel {
    let cancel: Cancel;
    const look = () => {
      const held = new Map(this.held().map((world) => [maintenanceJobName(world), world]));
      for (const job of store.all("Job"))
        if (!held.delete(job.metadata.name)) void store.delete(job);
      for (const [name, world] of held) {
        const metadata = { namespace, name, labels: { [Label.maintains]: world } };
        void store.create<Job>({ ...typeMeta("Job"), metadata, spec: { suspend: true } });
      }
      cancel = clock.after(LOOK_MS, look);
    };
    look();
    return () => cancel();
  }

  private held(): string[] {
    return (existsSync(this.path) ? readdirSync(this.path) : [])
      .filter((name) => name.endsWith(LOCK))
      .map((name) => name.slice(0, -LOCK.length))
      .filter((world) => livingIn(this.lockFile(world)) ?? livingIn(this.commandFile(world)));
  }

  private lockFile(world: string): string {
    return join(this.path, world + LOCK);
  }

  private commandFile(world: string): string {
    return join(this.path, `${world}.command`);
  }
}

export function maintenanceJobName(world: string): string {
  return `maintain-${world}`;
}
