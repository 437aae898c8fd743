import { closeSync, fsyncSync, openSync } from "node:fs";

/** Makes the renames in it outlast a power cut. */
export function syncFolder(path: string): void {
  const folder = openSync(path, "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}
