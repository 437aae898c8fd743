// The history in SQL. It runs on a thread of its own.
import {
  type AuditEntry,
  type AuditPage,
  type AuditQuery,
  type Gap,
  KnownPlayer,
  type Paging,
  type ReleaseRecord,
  type TimelineEvent,
} from "../model/api/history.ts";
import { timeOf } from "../model/resources/meta.ts";
import { rowsOf } from "./backlog.ts";
import type { Database, Location, Value } from "./database.ts";
import type { Batch } from "./rows.ts";
import { migrate } from "./schema.ts";
import { storable, writeRows } from "./writes.ts";

const DAY_MS = 86_400_000;
const PRUNED_AT_ONCE = 2_000;
const GAPS_SHOWN = 20;
const FOUND_SHOWN = 20;
const RELEASES_SHOWN = 200;
const KEPT_IN_MEMORY = { events: 100_000, commands: 10_000 };

interface Stamped {
  id: number;
  at: number;
}

type Stored<Item> = Omit<Item, "at"> & Stamped;
type Listed<Page> = Omit<Page, "status">;

export interface Span {
  fromMs: number;
  stepMs: number;
}

export class HistoryStore {
  private opening: Promise<Database> | undefined;

  constructor(private readonly location: Location) {}

  /** When anyone last wrote. Null in a new database. */
  async lastWrittenMs(): Promise<number | null> {
    const [last] = await this.query<{ at: number | null }>(
      "SELECT max(at) AS at FROM usher_writers",
    );
    return last?.at ?? null;
  }

  async write(batch: Batch): Promise<void> {
    const { writer, number, atMs } = batch;
    const rows = rowsOf(batch);
    const database = await this.database();
    await database.transaction(async (query) => {
      const isNew = await query(
        `INSERT INTO usher_writers VALUES ($1, $2, $3) ON CONFLICT (writer)
         DO UPDATE SET batch = $2, at = $3 WHERE usher_writers.batch < $2 RETURNING batch`,
        writer,
        number,
        Math.round(atMs),
      );
      if (isNew.length > 0) await writeRows(rows, query, database.dialect);
      if (this.location.storage !== "memory") return;
      await query(
        "DELETE FROM usher_events WHERE id <= (SELECT max(id) FROM usher_events) - $1",
        KEPT_IN_MEMORY.events,
      );
      // Each kind by itself, or a busy hour's allocations would push out what people did.
      const kinds = new Set(rows.flatMap((row) => (row.table === "audit" ? row.isRoutine : [])));
      for (const isRoutine of kinds)
        await query(
          `DELETE FROM usher_audit WHERE is_routine = $1 AND id <=
           (SELECT id FROM usher_audit WHERE is_routine = $1 ORDER BY id DESC LIMIT 1 OFFSET $2)`,
          Number(isRoutine),
          KEPT_IN_MEMORY.commands,
        );
      if (number % 100 > 0) return;
      await query("DELETE FROM usher_players WHERE uuid NOT IN (SELECT uuid FROM usher_events)");
    });
  }

  /** Deletes some of what is too old, and resolves to whether there may be more. */
  async prune(nowMs: number): Promise<boolean> {
    const networks = await this.query<{ namespace: string; players: number; audit: number }>(
      "SELECT namespace, player_days AS players, audit_days AS audit FROM usher_networks",
    );
    const ago = (days: number) => Math.round(nowMs - days * DAY_MS);
    for (const { namespace, players, audit } of networks) {
      const old = "namespace = $1 AND at < $2";
      for (const [table, where, days] of [
        ["usher_events", old, players],
        ["usher_audit", `is_routine = 1 AND ${old}`, players],
        ["usher_audit", old, audit],
      ] as const) {
        const some = `SELECT id FROM ${table} WHERE ${where} LIMIT ${PRUNED_AT_ONCE}`;
        const sql = `DELETE FROM ${table} WHERE id IN (${some}) RETURNING id`;
        if ((await this.query(sql, namespace, ago(days))).length === PRUNED_AT_ONCE) return true;
      }
      const isUnrecorded = `NOT EXISTS (SELECT 1 FROM usher_events AS theirs
        WHERE theirs.uuid = usher_players.uuid AND theirs.namespace || '' = $1)`;
      const forgotten = `usher_players WHERE ${old} AND ${isUnrecorded}`;
      await this.query(`DELETE FROM ${forgotten}`, namespace, ago(players));
      for (const table of ["usher_releases", "usher_counts"])
        await this.query(`DELETE FROM ${table} WHERE ${old}`, namespace, ago(audit));
    }
    if (networks.length === 0) return false;
    const longest = ago(Math.max(...networks.flatMap(({ players, audit }) => [players, audit])));
    await this.query("DELETE FROM usher_gaps WHERE until_at < $1", longest);
    await this.query("DELETE FROM usher_writers WHERE at < $1", longest);
    return false;
  }

  /** By UUID, or by name in any letter case. A name that has changed hands is its latest holder's. */
  async player(namespace: string, nameOrUuid: string): Promise<KnownPlayer | undefined> {
    const sought = storable(nameOrUuid);
    const [found] = await this.players(
      `(SELECT * FROM usher_players WHERE namespace = $1 AND uuid = $2 UNION ALL
        SELECT * FROM usher_players WHERE namespace = $1 AND lower_name = $2) AS either
       ORDER BY name = $3 DESC, at DESC LIMIT 1`,
      namespace,
      sought.toLowerCase(),
      sought,
    );
    return found;
  }

  playersStarting(namespace: string, prefix: string): Promise<KnownPlayer[]> {
    const start = storable(prefix).toLowerCase();
    return this.players(
      `usher_players WHERE namespace = $1 AND lower_name >= $2 AND lower_name < $3
       ORDER BY lower_name LIMIT ${FOUND_SHOWN}`,
      namespace,
      start,
      `${start}\u{10FFFF}`,
    );
  }

  timeline(namespace: string, uuid: string, paging: Paging) {
    // Or the planner, which knows nothing of the data, may walk the index by age.
    const where = { "uuid = ?": uuid, "namespace || '' = ?": namespace };
    const from = "type, server, proxy, cause, reason FROM usher_events";
    return this.page<TimelineEvent>(from, where, paging);
  }

  audit(namespace: string, { actor, verb, target, outcome, ...paging }: AuditQuery) {
    const literal = (text: string) => storable(text).replace(/[!%_]/g, "!$&");
    const where = {
      "namespace = ?": namespace,
      "lower(actor) LIKE lower(?) ESCAPE '!'": actor && `%${literal(actor)}%`,
      "lower(verb) = lower(?)": verb && storable(verb),
      "lower(target) || '-' LIKE lower(?) ESCAPE '!'": target && `${literal(target)}-%`,
      ...(outcome?.toLowerCase() === "refused"
        ? { "outcome <> ?": "Done" }
        : { "lower(outcome) = lower(?)": outcome && storable(outcome) }),
    };
    const from = "actor, verb, target, detail, outcome, message FROM usher_audit";
    return this.page<AuditEntry>(from, where, paging);
  }

  /** Resolves to how many events were erased. */
  async forget(namespace: string, uuid: string): Promise<number> {
    const database = await this.database();
    const erased = await database.transaction(async (query) => {
      await query("DELETE FROM usher_players WHERE namespace = $1 AND uuid = $2", namespace, uuid);
      const theirs = "usher_events WHERE namespace || '' = $1 AND uuid = $2";
      return query(`DELETE FROM ${theirs} RETURNING id`, namespace, uuid);
    });
    await database.scrub();
    return erased.length;
  }

  /** The most players in each step that has a count. */
  counts(namespace: string, { fromMs, stepMs }: Span) {
    return this.query<{ step: number; players: number }>(
      `SELECT (at - CAST($2 AS BIGINT)) / CAST($3 AS BIGINT) AS step, max(players) AS players
       FROM usher_counts WHERE namespace = $1 AND at >= $2 GROUP BY 1 ORDER BY 1`,
      namespace,
      Math.round(fromMs),
      stepMs,
    );
  }

  /** Newest first. */
  async releases(namespace: string, fromMs: number, group?: string): Promise<ReleaseRecord[]> {
    const found = await this.query<Stored<ReleaseRecord>>(
      `SELECT group_name AS "group", number, at, stage, author AS "by", changes, cost, rejection
       FROM usher_releases WHERE namespace = $1 AND at >= $2 AND ($3 = '' OR group_name = $3)
       ORDER BY at DESC, number DESC LIMIT ${RELEASES_SHOWN}`,
      namespace,
      Math.round(fromMs),
      storable(group ?? ""),
    );
    return found.map((release) => ({ ...release, at: timeOf(release.at) }));
  }

  async close(): Promise<void> {
    const database = await this.opening?.catch(() => undefined);
    this.opening = undefined;
    await database?.close();
  }

  private async players(from: string, ...values: Value[]): Promise<KnownPlayer[]> {
    const sql = `SELECT name, uuid, at FROM ${from}`;
    const found = await this.query<Stored<KnownPlayer>>(sql, ...values);
    return found.map(({ name, uuid, at }) => ({ name, uuid, seenAt: timeOf(at) }));
  }

  /** Each condition has one value, and is left out without it. */
  private async page<Item extends { at: string }>(
    from: string,
    conditions: Record<string, Value | undefined>,
    { before, since, limit }: Paging,
  ): Promise<Listed<Omit<AuditPage, "items">> & { items: Item[] }> {
    const sinceMs = since ? Date.parse(since) : 0;
    const [beforeMs = Number.MAX_SAFE_INTEGER, beforeId = 0] = before?.split("-").map(Number) ?? [];
    const given = Object.entries(conditions).filter(([, value]) => value !== undefined);
    const where = given.map(([sql], index) => sql.replace("?", () => `$${index + 4}`));
    const found = await this.query<Stored<Item>>(
      `SELECT id, at, ${from} WHERE at >= $1 AND at <= $2 AND (at < $2 OR id < $3)
       AND ${where.join(" AND ")} ORDER BY at DESC, id DESC LIMIT ${limit + 1}`,
      sinceMs,
      beforeMs,
      beforeId,
      ...given.map(([, value = null]) => value),
    );
    const shown = found.slice(0, limit);
    const oldest = shown.at(-1);
    const next = oldest && found.length > limit ? `${oldest.at}-${oldest.id}` : undefined;
    return {
      items: shown.map(
        ({ id: _id, at, ...rest }) => ({ at: timeOf(at), ...rest }) as unknown as Item,
      ),
      next,
      // What is sought may be in a gap before all that was found.
      gaps: await this.gaps(oldest && (next || !since) ? oldest.at : sinceMs, beforeMs),
    };
  }

  private async gaps(fromMs: number, untilMs: number): Promise<Gap[]> {
    const found = await this.query<{ at: number; until_at: number; lost_rows: number | null }>(
      `SELECT * FROM usher_gaps WHERE until_at >= $1 AND at <= $2
       ORDER BY at DESC LIMIT ${GAPS_SHOWN}`,
      fromMs,
      untilMs,
    );
    return found.map((gap) => ({
      from: timeOf(gap.at),
      until: timeOf(gap.until_at),
      rows: gap.lost_rows,
    }));
  }

  private async query<Found>(sql: string, ...values: Value[]): Promise<Found[]> {
    return (await this.database()).query<Found>(sql, ...values);
  }

  /** One that cannot be opened is tried again at the next call. */
  private database(): Promise<Database> {
    return (this.opening ??= openMigrated(this.location).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }
}

export async function openDatabase(location: Location): Promise<Database> {
  if (location.storage === "postgres")
    return (await import("./postgres.ts")).openPostgres(location.url);
  const { openSqlite } = await import("./sqlite.ts");
  return openSqlite(location.storage === "file" ? location.path : undefined);
}

async function openMigrated(location: Location): Promise<Database> {
  const database = await openDatabase(location);
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
