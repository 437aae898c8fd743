// The maintenance lock on one machine. It is files, so it holds across a restart of `usher up`.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCodeOf } from "../../model/errors.ts";
import { sameJson } from "../../model/merge.ts";
import type { Job } from "../../model/resources/core.ts";
import { typeMeta } from "../../model/resources/kinds.ts";
import type { Draft } from "../../model/resources/meta.ts";
import { Annotation, Label } from "../../model/resources/pod.ts";
import type { FailedMaintenance } from "../../model/resources/world.ts";
import { shellWord } from "../../model/text/words.ts";
import type { Cancel, Clock } from "../../runtime/clock.ts";
import { takeLockFile } from "./lock-file.ts";
import { MaintenanceRun } from "./maintenance-run.ts";
import { identify, livingIn } from "../runner/process-identity.ts";
import type { EmbeddedStore } from "../store/store.ts";

const LOOK_MS = 250;

export class WorldLocks {
  /** The ids of runs whose last process is gone, which need no further search. */
  private readonly ended = new Set<string>();

  /** `path` is a folder of the state directory. */
  constructor(private readonly path: string) {}

  /** Takes it for this process, or returns who has it. */
  take(world: string): string | undefined {
    mkdirSync(this.path, { recursive: true });
    const owner = takeLockFile(this.lockFile(world));
    if (owner) return `process ${owner.pid}`;
    // Asked with the lock in hand, so that no command can start between the answer and its use.
    const writer = this.writerOf(world);
    if (writer) rmSync(this.lockFile(world));
    return writer;
  }

  newRun(world: string): MaintenanceRun {
    return new MaintenanceRun(this.path, world);
  }

  /** The lock then lasts as long as this process, even if its owner is killed. */
  share(world: string, pid: number): void {
    writeFileSync(this.commandFile(world), JSON.stringify(identify(pid)));
  }

  /** A process that a command has left on the world. */
  writerOf(world: string): string | undefined {
    const shell = livingIn(this.commandFile(world));
    if (shell) return `process ${shell.pid}`;
    for (const run of this.runsOf(world)) {
      if (this.ended.has(run.id)) continue;
      if (run.isRunning()) {
        const [pid] = run.processes();
        return pid ? `process ${pid}` : "a process that the command started";
      }
      this.ended.add(run.id);
    }
    return undefined;
  }

  /** Of a world that has no writer. A later success, which may be a backup, does not undo it. */
  failureOf(world: string): FailedMaintenance | undefined {
    const cause = this.runsOf(world)
      .map((run) => run.failure())
      .find(Boolean);
    const command = `usher --state-dir ${shellWord(dirname(this.path))} maintain ${world} --unlock`;
    return cause ? { cause, command } : undefined;
  }

  hasRuns(world: string): boolean {
    return this.runsOf(world).length > 0;
  }

  forgetFailures(world: string): void {
    for (const run of this.runsOf(world)) run.forget();
  }

  /** Ends this process's own hold. A writer or a failure still keeps the world down. */
  release(world: string): void {
    if (!this.writerOf(world)) {
      for (const run of this.runsOf(world)) if (!run.failure()) run.forget();
      rmSync(this.commandFile(world), { force: true });
    }
    rmSync(this.lockFile(world), { force: true });
  }

  /** Keeps a Job in the store for each lock, so that the operator does what it does in a cluster. */
  showAsJobs(store: EmbeddedStore, namespace: string, clock: Clock): Cancel {
    let cancel: Cancel;
    const look = () => {
      const wanted = new Map(this.jobs(namespace).map((job) => [job.metadata.name, job]));
      for (const job of store.all("Job")) {
        const { name, annotations } = job.metadata;
        const draft = wanted.get(name);
        // The operator annotates a Job that is waiting, but not one that has failed.
        if (draft && (!draft.status || sameJson(draft.metadata.annotations, annotations)))
          wanted.delete(name);
        else void store.delete(job);
      }
      for (const draft of wanted.values()) void store.create(draft);
    };
    const lookAgain = () => {
      try {
        look();
      } catch (error) {
        // What cannot be read now, as for lack of descriptors, stays as it was last seen.
        if (!systemCodeOf(error)) throw error;
      }
      cancel = clock.after(LOOK_MS, lookAgain);
    };
    look();
    cancel = clock.after(LOOK_MS, lookAgain);
    return () => cancel();
  }

  private jobs(namespace: string): Draft<Job>[] {
    const files = existsSync(this.path) ? readdirSync(this.path) : [];
    const worlds = new Set(files.map((file) => file.replace(/\..*/, "")).filter(Boolean));
    return [...worlds].flatMap((world): Draft<Job> | [] => {
      const labels = { [Label.maintains]: world };
      const metadata = { namespace, name: maintenanceJobName(world), labels };
      if (livingIn(this.lockFile(world)) ?? this.writerOf(world))
        return { ...typeMeta("Job"), metadata, spec: { suspend: true } };
      const failure = this.failureOf(world);
      if (!failure) return [];
      const annotations = {
        [Annotation.onFailure]: "hold",
        [Annotation.failure]: failure.cause,
        [Annotation.unlockCommand]: failure.command,
      };
      return {
        ...typeMeta("Job"),
        metadata: { ...metadata, name: `failed-${world}`, annotations },
        spec: {},
        status: { conditions: [{ type: "Failed", status: "True" }] },
      };
    });
  }

  private runsOf(world: string): MaintenanceRun[] {
    return MaintenanceRun.allIn(this.path).filter((run) => run.world === world);
  }

  private lockFile(world: string): string {
    return join(this.path, `${world}.lock`);
  }

  private commandFile(world: string): string {
    return join(this.path, `${world}.command`);
  }
}

export function maintenanceJobName(world: string): string {
  return `maintain-${world}`;
}
