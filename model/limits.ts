// The most that Usher takes from outside. docs/limits.md explains each, and a test holds it to these.
const KIB = 1024;
const MIB = 1024 * KIB;

/** Of all the files of one command together, as UTF-8. */
export const MAX_MANIFEST_BYTES = 8 * MIB;
/** Of each file in an overlay. The operator reads one while nothing else runs. */
export const MAX_OVERLAY_BYTES = 256 * KIB;
export const MAX_NESTING = 100;
/** Anchors and aliases together, in one document. */
export const MAX_ALIASES = 2_000;
/** What the aliases of one file would add to it if they were written out. */
export const MAX_ALIASED_BYTES = 4 * MIB;
export const MAX_PROBLEMS = 100;

/** As the manual writes it. */
export function formatBytes(bytes: number): string {
  if (bytes % MIB === 0) return `${bytes / MIB} MiB`;
  return bytes % KIB === 0 ? `${bytes / KIB} KiB` : `${bytes.toLocaleString("en")} bytes`;
}
