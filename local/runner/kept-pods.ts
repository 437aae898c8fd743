// The folders of pods that have ended. Each lies as it was left, with a note of what its pod was.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { lstat, readdir, rm, statfs } from "node:fs/promises";
import { basename, join } from "node:path";
import { MAX_KEPT_BYTES } from "../../model/limits.ts";
import { CONFIG_PATHS } from "../../model/resources/supplies.ts";
import { mapAll } from "../content/folder.ts";
import { PART_SUFFIX } from "../state/files.ts";
import { MARKS } from "../init/lay-out.ts";
import { OWN_DIR } from "../init/record.ts";
import { IDENTITY_FILE } from "../keeper/record.ts";
import { TOKEN_FILE } from "./pod-process.ts";
import { PodNote } from "./succession.ts";

const NOTE_FILE = `${OWN_DIR}/pod.json`;
/** Paper downloads or unpacks these at each first start. */
const MADE_AGAIN = ["cache", "libraries", "versions"];
const EVERYTHING = { recursive: true, force: true };

export class KeptPods {
  constructor(private readonly path: string) {}

  folderOf(pod: string): string {
    return join(this.path, pod);
  }

  notes(): PodNote[] {
    const names = existsSync(this.path) ? readdirSync(this.path) : [];
    return names.flatMap((name) => readNote(this.folderOf(name)) ?? []);
  }

  /** Takes the folder of a pod whose process is gone. Returns nothing if it held only Usher's marks. */
  async keep(podDir: string, known?: PodNote): Promise<PodNote | undefined> {
    if (!existsSync(podDir)) return undefined;
    if (readdirSync(podDir).every((name) => MARKS.includes(name))) {
      await removeMarkedLast(podDir, TOKEN_FILE);
      return undefined;
    }
    const note = { endedAtMs: Date.now(), ...(known ?? readNote(podDir) ?? guessNote(podDir)) };
    const folder = this.folderOf(note.name);
    // A rename needs no room, so it comes first: on a full disk, the rest may fail.
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    await rm(folder, EVERYTHING);
    renameSync(podDir, folder);
    const needless = [TOKEN_FILE, IDENTITY_FILE, ...(note.role === "server" ? MADE_AGAIN : [])];
    for (const name of needless) await rm(join(folder, name), EVERYTHING);
    const measured = { ...note, bytes: await bytesIn(folder) };
    writeNote(folder, measured);
    return measured;
  }

  async remove(pod: string): Promise<void> {
    await removeMarkedLast(this.folderOf(pod), OWN_DIR);
  }

  /** What all of them together may take. */
  async roomBytes(): Promise<number> {
    const { blocks, bsize } = await statfs(this.path);
    return Math.min(MAX_KEPT_BYTES, (blocks * bsize) / 10);
  }
}

/** Gives up quietly on a full disk, which must stop no pod. The note from before then stays. */
export function writeNote(folder: string, note: PodNote): void {
  const path = join(folder, NOTE_FILE);
  try {
    mkdirSync(join(folder, OWN_DIR), { recursive: true });
    writeFileSync(path + PART_SUFFIX, JSON.stringify(note));
    renameSync(path + PART_SUFFIX, path);
  } catch {
    // Whoever runs the pod still has it in memory.
  }
}

function readNote(folder: string): PodNote | undefined {
  try {
    const note = PodNote.parse(JSON.parse(readFileSync(join(folder, NOTE_FILE), "utf8")));
    // A copy of a folder must not stand for the original, which would be removed in its place.
    return note.name === basename(folder) ? note : undefined;
  } catch {
    return undefined;
  }
}

/** A folder without its note may still hold the only copy of a plugin's data. */
function guessNote(podDir: string): PodNote {
  const name = basename(podDir);
  return {
    name,
    role: existsSync(join(podDir, CONFIG_PATHS["velocity.toml"])) ? "proxy" : "server",
    group: name.replace(/-[^-]+$/, ""),
    spec: "",
    state: existsSync(join(podDir, IDENTITY_FILE)) ? "serving" : "starting",
    startedAtMs: 0,
  };
}

/** So that what a kill leaves of it is still known to be a pod's. */
async function removeMarkedLast(folder: string, mark: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => []))
    if (name !== mark) await rm(join(folder, name), EVERYTHING);
  await rm(folder, EVERYTHING);
}

async function bytesIn(folder: string): Promise<number> {
  let bytes = 0;
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  for (const { size } of await mapAll(files, ({ name }) => lstat(join(folder, name))))
    bytes += size;
  for (const entry of entries)
    if (entry.isDirectory()) bytes += await bytesIn(join(folder, entry.name));
  return bytes;
}
