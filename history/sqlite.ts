// SQLite as WebAssembly, which needs no compiler and runs on any machine.
import { rmSync } from "node:fs";
import pLimit from "p-limit";
import sqlite from "node-sqlite3-wasm";
import type { Database, Query, Value } from "./database.ts";

const DIALECT = {
  serial: "INTEGER PRIMARY KEY",
  sortedText: "TEXT",
  elements: "json_each($1)",
};

/** With no path it is in memory. The caller sees to it that no other process has the file open. */
export function openSqlite(path?: string): Database {
  // The library's lock is a folder, which a kill leaves behind.
  if (path) rmSync(`${path}.lock`, { recursive: true, force: true });
  const database = new sqlite.Database(path);
  try {
    // The library has no shared memory, without which the write-ahead log needs an exclusive lock.
    database.exec(`
      PRAGMA locking_mode = EXCLUSIVE;
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA wal_autocheckpoint = 4000;
      PRAGMA journal_size_limit = 16777216;
      PRAGMA secure_delete = ON;
      PRAGMA cache_size = -32768`);
  } catch (error) {
    database.close();
    throw error;
  }
  const inTurn = pLimit(1);
  const query: Query = async <Found>(sql: string, ...values: Value[]) =>
    database.all(sql.replaceAll("$", "?"), values) as Found[];
  return {
    dialect: DIALECT,
    query: (sql, ...values) => inTurn(() => query(sql, ...values)),
    transaction: (work) =>
      inTurn(async () => {
        database.exec("BEGIN");
        try {
          const result = await work(query);
          database.exec("COMMIT");
          return result;
        } finally {
          if (database.inTransaction) database.exec("ROLLBACK");
        }
      }),
    scrub: () => inTurn(() => database.exec("PRAGMA wal_checkpoint(TRUNCATE)")),
    close: () => inTurn(() => database.close()),
  };
}
