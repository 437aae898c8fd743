import type { Location } from "../../history/database.ts";
import { openDatabase } from "../../history/store.ts";
import { migrate, MIGRATIONS } from "../../history/schema.ts";
import { writeRows } from "../../history/writes.ts";
import { eventRow } from "../support/history-rows.ts";

export const ROWS = 10_000_000;
export const PLAYERS = 100_000;
const MONTH_MS = 29 * 86_400_000;

/** Each player's rows lie spread over a month, and so over the whole table. The indexes are built last, to save time. */
export async function fill(location: Location): Promise<void> {
  const database = await openDatabase(location);
  await migrate(database);
  const indexes = MIGRATIONS.flatMap((step) => step(database.dialect)).filter((sql) =>
    /INDEX usher_events/.test(sql),
  );
  for (const sql of indexes) await database.query(`DROP INDEX ${sql.split(" ")[2]}`);
  const fromMs = Date.now() - MONTH_MS;
  const stepMs = Math.floor(MONTH_MS / ROWS);
  const first = Array.from({ length: PLAYERS }, (_, index) =>
    eventRow(`P${index}`, fromMs + index * stepMs),
  );
  await database.transaction((query) => writeRows(first, query, database.dialect));
  const rest = "uuid, type, server, proxy, cause, reason";
  for (let round = 1; round < ROWS / PLAYERS; round++)
    await database.query(
      `INSERT INTO usher_events (namespace, at, ${rest})
       SELECT namespace, at + ${round * PLAYERS * stepMs}, ${rest} FROM usher_events WHERE id <= ${PLAYERS}`,
    );
  for (const sql of indexes) await database.query(sql);
  await database.close();
}
