// Tells the files that a running network writes from those that an admin ships.
const DATABASE = /\.(db3?|sqlite3?|h2)$/i;
const JOURNAL = /-(wal|shm|journal)$/;
const H2_COMPANION = /\.(trace|lock)\.db$/;
const DATABASE_HEADERS = ["SQLite format 3\0", "H:2,"];
export const DATABASE_HEADER_BYTES = 16;

const PLAYER_LISTS = /^(whitelist|ops|banned-players|banned-ips|usercache)\.json$/;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const LEVEL_FILE = /\.(mc[acr]|dat(_old)?)$/;

/** By its name: an SQLite or H2 file, or one that belongs with it. */
export function isDatabase(path: string): boolean {
  return DATABASE.test(path.replace(JOURNAL, ""));
}

/** For a database under a name that does not give it away. */
export function beginsAsDatabase(head: Buffer): boolean {
  return DATABASE_HEADERS.some((header) => head.toString("latin1").startsWith(header));
}

/** The SQLite file that this is a journal of. Beside another version of that file, it corrupts it. */
export function databaseOfJournal(path: string): string | undefined {
  return JOURNAL.test(path) ? path.replace(JOURNAL, "") : undefined;
}

export function journalsOf(database: string): string[] {
  return [`${database}-wal`, `${database}-journal`];
}

/** It describes the process that has a database open, and would mislead the one that opens a copy. */
export function isDatabaseLock(path: string): boolean {
  return path.endsWith("-shm") || H2_COMPANION.test(path);
}

/** Such as an inventory: it is named by a player's UUID. */
export function isPlayerFile(path: string): boolean {
  return UUID.test(path);
}

/** Who may join, who may not, and who is an operator. */
export function isPlayerList(path: string): boolean {
  return PLAYER_LISTS.test(path);
}

/** What players or plugins have made, wherever it lies. */
export function isData(path: string): boolean {
  return isDatabase(path) || isPlayerList(path) || isPlayerFile(path) || LEVEL_FILE.test(path);
}
