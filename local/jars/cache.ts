import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Where downloaded and built programs are kept. It may not exist yet. */
export function cacheDir(): string {
  const { USHER_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(USHER_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "usher"));
}
