// The logs of one machine. Several processes may write to one, so none keeps it open.
import {
  appendFileSync,
  createReadStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { MAX_ENDED_LOG_BYTES, MAX_ENDED_LOGS, MAX_LOG_FILE_BYTES } from "../../model/limits.ts";

export const OLDER = ".1";
const END_BYTES = 16 * 1024;

/** What cannot be written is dropped, for a full disk must stop nobody's game. */
export function appendLog(path: string, text: string | Buffer): void {
  try {
    // Deleting the folder is what an admin does about a full disk.
    if (!existsSync(dirname(path))) mkdirSync(dirname(path), { mode: 0o700 });
    if (sizeOf(path) + text.length > MAX_LOG_FILE_BYTES) renameSync(path, path + OLDER);
    appendFileSync(path, text);
  } catch {
    // There is nowhere else to say so.
  }
}

export function readLogEnd(path: string): Promise<string> {
  return readText(createReadStream(path, { start: Math.max(0, sizeOf(path) - END_BYTES) }));
}

export function dated(lines: string[]): string {
  const date = new Date().toISOString();
  return lines.map((line) => `${date} ${line}\n`).join("");
}

/** Keeps the newest logs of pods that have ended, as far as the limits allow. */
export function pruneLogs(logsDir: string, isInUse: (name: string) => boolean): void {
  const ended = readdirSync(logsDir)
    .filter((file) => file.endsWith(".log") && !isInUse(file.slice(0, -".log".length)))
    .map((file) => join(logsDir, file))
    .map((path) => ({ path, writtenAtMs: statSync(path).mtimeMs }))
    .toSorted((a, b) => b.writtenAtMs - a.writtenAtMs);
  let bytes = 0;
  for (const [index, { path }] of ended.entries()) {
    bytes += sizeOf(path) + sizeOf(path + OLDER);
    if (index < MAX_ENDED_LOGS && bytes <= MAX_ENDED_LOG_BYTES) continue;
    for (const file of [path + OLDER, path]) rmSync(file, { force: true });
  }
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
