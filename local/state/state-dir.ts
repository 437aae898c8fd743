import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import * as z from "zod";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { Network } from "../../model/resources/network.ts";
import { worldClaimName, worldIn } from "../../model/resources/world.ts";
import { ApiFiles } from "./api-files.ts";
import { ContentStore } from "../content/store.ts";
import { clearLeftover, leftoverOf } from "./leftovers.ts";
import { takeLockFile } from "./lock-file.ts";
import { KeptPods } from "../runner/kept-pods.ts";
import { livingIn, type ProcessIdentity } from "../runner/process-identity.ts";
import { StateFile } from "../store/state-file.ts";
import { WorldLocks } from "./world-locks.ts";

const KEPT_LOGS = 100;

/** How the other verbs reach a running `usher up`. */
const Endpoint = z.object({
  namespace: z.string(),
  coordinatorUrl: z.string(),
  token: z.string(),
  /** Whether pods may run as practice programs, for which no plugin is downloaded. */
  practice: z.boolean().default(false),
});
export type Endpoint = z.infer<typeof Endpoint>;

/** The directory of one single-host network. */
export class StateDir {
  readonly path: string;
  readonly content: ContentStore;

  constructor(path?: string) {
    const stateHome = process.env["XDG_STATE_HOME"] || join(homedir(), ".local", "state");
    this.path = resolve(path ?? join(stateHome, "usher"));
    this.content = new ContentStore(this.contentDir);
  }

  get stateFile(): string {
    return join(this.path, "state.json");
  }

  get podsDir(): string {
    return join(this.path, "pods");
  }

  get worldsDir(): string {
    return join(this.path, "worlds");
  }

  get logsDir(): string {
    return join(this.path, "logs");
  }

  get contentDir(): string {
    return join(this.path, "content");
  }

  get kept(): KeptPods {
    return new KeptPods(join(this.path, "kept"));
  }

  get api(): ApiFiles {
    return new ApiFiles(join(this.path, "api"));
  }

  get worldLocks(): WorldLocks {
    return new WorldLocks(join(this.path, "locks"));
  }

  /** False for the claim of a world whose directory is not there, which is how one is deleted. */
  holds(object: Stored): boolean {
    const world = object.kind === "PersistentVolumeClaim" && worldIn(object);
    return !world || existsSync(join(this.worldsDir, world));
  }

  /** The Network and its groups, as they were last saved. */
  specs(): (Network | Group)[] {
    return new StateFile(this.stateFile)
      .load()
      .filter((object): object is Network | Group => /^(Network|\w+Group)$/.test(object.kind));
  }

  /** Whether there are files for a group's next proxy to start with. */
  hasServed(group: string): boolean {
    const notes = [...new KeptPods(this.podsDir).notes(), ...this.kept.notes()];
    return notes.some((note) => note.group === group && note.state !== "starting");
  }

  /** What `mounts[].claim` names: a world, or a folder that pods share. */
  folderOfVolumeClaim(name: string): string {
    const world = name.slice(worldClaimName("").length);
    const isWorld = name === worldClaimName(world) && existsSync(join(this.worldsDir, world));
    return isWorld ? join(this.worldsDir, world) : join(this.path, "claims", name);
  }

  logOf(pod: string): string {
    return join(this.logsDir, `${pod}.log`);
  }

  /** The process of `usher up`, if one runs here. */
  owner(): ProcessIdentity | undefined {
    return livingIn(this.lockFile);
  }

  processOf(pod: string): ProcessIdentity | undefined {
    return leftoverOf(join(this.podsDir, pod), this.logOf(pod));
  }

  /** Undefined unless `usher up` is running here. */
  endpoint(): Endpoint | undefined {
    if (!this.owner()) return undefined;
    try {
      return Endpoint.parse(JSON.parse(readFileSync(this.endpointFile, "utf8")));
    } catch {
      return undefined;
    }
  }

  publish(endpoint: Endpoint): void {
    writeFileSync(this.endpointFile, JSON.stringify(endpoint), { mode: 0o600 });
  }

  /** Throws if a newer Usher has written here: its pods, locks and logs may mean something else too. */
  checkFormat(): void {
    new StateFile(this.stateFile).checkFormat();
  }

  /** Takes the directory, and ends whatever an earlier run that was killed has left running. */
  async lock(): Promise<void> {
    this.checkFormat();
    try {
      for (const path of [this.path, this.podsDir, this.logsDir])
        mkdirSync(path, { recursive: true, mode: 0o700 });
      this.takeLock();
    } catch (error) {
      if (error instanceof UsherError) throw error;
      const cause = systemCodeOf(error) === "EEXIST" ? "a file is in the way" : messageOf(error);
      throw new UsherError(
        "CannotStart",
        `cannot use ${this.path} as the state directory: ${cause}`,
      );
    }
    rmSync(this.endpointFile, { force: true });
    await Promise.all(
      readdirSync(this.podsDir).map((pod) =>
        clearLeftover(join(this.podsDir, pod), this.logOf(pod), this.kept),
      ),
    );
    this.pruneLogs();
  }

  unlock(): void {
    rmSync(this.endpointFile, { force: true });
    rmSync(this.lockFile, { force: true });
  }

  private get lockFile(): string {
    return join(this.path, "up.lock");
  }

  private get endpointFile(): string {
    return join(this.path, "endpoint.json");
  }

  private takeLock(): void {
    const owner = takeLockFile(this.lockFile);
    if (owner)
      throw new UsherError(
        "CannotStart",
        `usher up is already running in ${this.path}, as process ${owner.pid}`,
      );
  }

  private pruneLogs(): void {
    const logs = readdirSync(this.logsDir)
      .filter((name) => /-[a-z0-9]{5}\.log$/.test(name))
      .map((name) => join(this.logsDir, name))
      .toSorted((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
    for (const log of logs.slice(KEPT_LOGS)) rmSync(log);
  }
}
