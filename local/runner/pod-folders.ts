// Sees that no pod's files are thrown away: a new proxy starts with another's, and the rest are kept.
import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { messageOf } from "../../model/errors.ts";
import type { Pod } from "../../model/resources/core.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import { Annotation, hasExited, isPodReady, Label, type Role } from "../../model/resources/pod.ts";
import { CONFIG_PATHS } from "../../model/resources/supplies.ts";
import { Alarm } from "../../runtime/alarm.ts";
import { type Cancel, every } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import { isDatabaseLock } from "../content/data-files.ts";
import { copyLive } from "../content/live-copy.ts";
import { MARKS } from "../init/lay-out.ts";
import { OWN_DIR, readLaid, writeLaid } from "../init/record.ts";
import type { StateDir } from "../state/state-dir.ts";
import type { EmbeddedStore } from "../store/store.ts";
import { KeptPods, writeNote } from "./kept-pods.ts";
import { expiredOf, isRunning, lastGoodOf, type PodNote, replacedBy } from "./succession.ts";

const HOUR_MS = 3_600_000;
/** Many pods may end together, and one look serves them all. */
const LOGS_MS = 10_000;
/** What Velocity or Usher makes anew for each proxy. */
const NOT_HANDED_ON = [...MARKS, CONFIG_PATHS["velocity.toml"], "logs", "lang"];

export class PodFolders {
  private readonly notes: Map<string, PodNote>;
  /** A folder is not moved or removed while it is copied, and only one proxy is paused at a time. */
  private readonly inTurn = pLimit(1);
  private readonly cancels: Cancel[];
  private readonly pruneLogsSoon: Alarm;

  constructor(
    private readonly stateDir: StateDir,
    private readonly store: EmbeddedStore,
    private readonly runtime: Runtime,
  ) {
    const endedAtMs = runtime.clock.nowMs();
    this.notes = new Map(stateDir.kept.notes().map((note) => [note.name, { endedAtMs, ...note }]));
    for (const note of new KeptPods(stateDir.podsDir).notes()) this.notes.set(note.name, note);
    const changed = (pod: Pod) => this.update(pod);
    this.cancels = [
      store.watch("Pod", undefined, {
        listed: (pods) => pods.forEach(changed),
        changed,
        removed: changed,
      }),
      every(runtime.clock, HOUR_MS, () => this.prune()),
    ];
    this.prune();
    this.pruneLogsSoon = new Alarm(runtime.clock, () => this.pruneLogs());
    this.pruneLogs();
  }

  /** Notes a new pod, and gives a proxy the files of its predecessor if it has one. */
  async open({ metadata: { name, labels = {} } }: Pod, role: Role): Promise<void> {
    const note: PodNote = {
      name,
      role,
      group: labels[Label.group] ?? "",
      spec: `${labels[Label.podHash]} ${labels[Label.secretGeneration]}`,
      state: "starting",
      startedAtMs: this.runtime.clock.nowMs(),
    };
    // An earlier try may have been cut short. Nothing has run there.
    await empty(this.folderOf(name));
    await rm(join(this.folderOf(name), OWN_DIR), { recursive: true, force: true });
    if (role === "server") return this.record(note);
    await this.inTurn(async () => {
      const others = [...this.notes.values()].filter((other) => other.name !== name);
      const replaced = replacedBy(note, others);
      const source = replaced ?? lastGoodOf(note.group, others);
      this.record({ ...note, replaces: replaced?.name });
      if (source) await this.handOn(source, this.folderOf(name));
    });
  }

  /** For a pod whose process is gone. */
  async close({ metadata: { name } }: Pod): Promise<void> {
    const keep = async () => {
      const podDir = join(this.stateDir.podsDir, name);
      const kept = await this.stateDir.kept.keep(podDir, this.notes.get(name));
      if (kept) this.notes.set(name, kept);
      else this.notes.delete(name);
    };
    await (this.notes.get(name)?.role === "proxy" ? this.inTurn(keep) : keep());
    this.prune();
    this.pruneLogsSoon.set(LOGS_MS);
  }

  async stop(): Promise<void> {
    for (const cancel of this.cancels) cancel();
    this.pruneLogsSoon.stop();
    await this.inTurn(() => {});
  }

  private async handOn(source: PodNote, to: string): Promise<void> {
    const from = this.folderOf(source.name);
    if (!existsSync(from)) return;
    try {
      const { templates, files, placed } = await readLaid(from);
      // Nothing may mix with the copy: another day's journal would corrupt its database.
      await empty(to);
      await copyLive({
        from,
        to,
        takes: (path) =>
          ![...NOT_HANDED_ON, ...files].includes(path) &&
          !/^plugins\/[^/]+\.jar$/.test(path) &&
          !isDatabaseLock(path),
        writerPid: () => this.stateDir.processOf(source.name)?.pid,
      });
      await writeLaid(to, { templates, placed, files: [], settings: {} });
    } catch (error) {
      // Half a copy is of no use, and may be what has filled the disk.
      await empty(to);
      throw new Error(`the files of ${source.name} could not be copied: ${messageOf(error)}`, {
        cause: error,
      });
    }
  }

  private update(pod: Pod): void {
    const note = this.notes.get(pod.metadata.name);
    if (!note || !isRunning(note)) return;
    const [state, nowMs] = [stateOf(pod, note), this.runtime.clock.nowMs()];
    if (hasExited(pod)) this.record({ ...note, endedAtMs: nowMs });
    else if (state !== note.state)
      this.record({ ...note, state, leftAtMs: state === "leaving" ? nowMs : undefined });
  }

  private record(note: PodNote): void {
    this.notes.set(note.name, note);
    const podDir = join(this.stateDir.podsDir, note.name);
    if (existsSync(podDir)) writeNote(podDir, note);
  }

  private prune(): void {
    const { stateDir, store, runtime, notes } = this;
    const prune = async () => {
      if ([...notes.values()].every(({ bytes }) => bytes === undefined)) return;
      const roomBytes = await stateDir.kept.roomBytes();
      const proxyGroups = store.all("ProxyGroup").map(({ metadata }) => metadata.name);
      const limits = { proxyGroups, roomBytes, nowMs: runtime.clock.nowMs() };
      for (const { name } of expiredOf([...notes.values()], limits)) {
        if (existsSync(join(stateDir.podsDir, name))) continue;
        await stateDir.kept.remove(name);
        notes.delete(name);
      }
    };
    this.inTurn(prune).catch((error: unknown) =>
      runtime.log.error({ err: error }, "the files of ended pods were not cleared"),
    );
  }

  private pruneLogs(): void {
    const pods = new Set(this.store.all("Pod").map(({ metadata }) => metadata.name));
    try {
      this.stateDir.pruneLogs(pods);
    } catch (error) {
      this.runtime.log.error({ err: error }, "the logs of ended pods were not cleared");
    }
  }

  private folderOf(pod: string): string {
    const podDir = join(this.stateDir.podsDir, pod);
    return existsSync(podDir) ? podDir : this.stateDir.kept.folderOf(pod);
  }
}

async function empty(podDir: string): Promise<void> {
  for (const name of await readdir(podDir))
    if (!MARKS.includes(name)) await rm(join(podDir, name), { recursive: true, force: true });
}

function stateOf(pod: Pod, { role, state }: PodNote): PodNote["state"] {
  if (role === "server") return isPodReady(pod) ? "serving" : state;
  const has = (annotation: string) => pod.metadata.annotations?.[annotation] !== undefined;
  if (!has(Annotation.servedAt)) return "starting";
  const isLeaving = isDeleted(pod) || has(Annotation.retire) || has(Annotation.drainStartedAt);
  return isLeaving ? "leaving" : "serving";
}
