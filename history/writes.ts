// Turns rows into SQL. A batch goes in as one JSON parameter for each table.
import { withoutAddresses } from "../model/text/addresses.ts";
import type { Dialect, Query, Value } from "./database.ts";
import type { AuditRow, GapRow, PlayerRow, Row } from "./rows.ts";

const LONGEST = { name: 300, text: 2_000 };

type Cells = Record<string, Value>;
type Of<Table extends Row["table"]> = Extract<Row, { table: Table }>;

export async function writeRows(rows: Row[], query: Query, dialect: Dialect): Promise<void> {
  const of = <Table extends Row["table"]>(table: Table) =>
    rows.filter((row): row is Of<Table> => row.table === table);

  /** With `key`, a row takes the place of an earlier one. */
  async function insert(table: string, all: Cells[], key: string[] = [], when = "true") {
    const byKey = () => new Map(all.map((cells) => [key.map((name) => cells[name]).join(), cells]));
    const latest = key.length > 0 ? [...byKey().values()] : all;
    const columns = Object.entries(latest[0] ?? {});
    if (columns.length === 0) return;
    const reads = columns.map(([, cell], index) =>
      typeof cell === "string" ? `value->>${index}` : `CAST(value->>${index} AS BIGINT)`,
    );
    const names = columns.map(([name]) => name);
    const updates = names.filter((name) => !key.includes(name)).map((n) => `${n} = excluded.${n}`);
    const conflict = `ON CONFLICT (${key.join()}) DO UPDATE SET ${updates.join()} WHERE ${when}`;
    // Without a WHERE, SQLite would take the ON for that of a join.
    await query(
      `INSERT INTO ${table} (${names.join()}) SELECT ${reads.join()} FROM ${dialect.elements}
       WHERE true ${key.length > 0 ? conflict : ""}`,
      JSON.stringify(latest.map(Object.values)),
    );
  }

  const events = of("events");
  await insert("usher_events", events.map(eventCells));
  const player = ["namespace", "uuid"];
  const isLater = "excluded.at >= usher_players.at";
  const isMove = ({ type }: PlayerRow) => type === "Moved";
  const others = events.filter((event) => !isMove(event));
  await insert("usher_players", others.map(playerCells), player, isLater);
  // Most rows are moves, so they rewrite a player only for a new name. A quit tells when they were last seen.
  const isRenamed = `${isLater} AND excluded.name <> usher_players.name`;
  await insert("usher_players", events.filter(isMove).map(playerCells), player, isRenamed);
  await insert("usher_audit", of("audit").map(auditCells));
  const release = ["namespace", "group_name", "at", "number"];
  await insert("usher_releases", of("releases").map(releaseCells), release);
  await insert("usher_counts", of("counts").map(countCells), ["namespace", "at"]);
  await insert("usher_networks", of("networks").map(networkCells), ["namespace"]);
  await insert("usher_gaps", of("gaps").map(gapCells));
}

function eventCells(row: PlayerRow): Cells {
  return {
    namespace: row.namespace,
    at: Math.round(row.atMs),
    uuid: storable(row.uuid),
    type: row.type,
    server: storable(row.server),
    proxy: storable(row.proxy),
    cause: storable(row.cause),
    reason: prose(row.reason),
  };
}

function playerCells({ namespace, uuid, name, atMs }: PlayerRow): Cells {
  const kept = storable(name);
  const at = Math.round(atMs);
  return { namespace, uuid: storable(uuid), name: kept, lower_name: kept.toLowerCase(), at };
}

function auditCells(row: AuditRow): Cells {
  return {
    namespace: storable(row.namespace),
    at: Math.round(row.atMs),
    actor: storable(row.actor),
    verb: storable(row.verb),
    target: prose(row.target),
    detail: prose(row.detail),
    outcome: storable(row.outcome),
    message: prose(row.message),
    is_routine: Number(row.isRoutine),
  };
}

function releaseCells(row: Of<"releases">): Cells {
  return {
    namespace: row.namespace,
    group_name: row.group,
    number: row.number,
    at: Date.parse(row.at) || 0,
    stage: row.stage,
    author: storable(row.by),
    changes: storable(row.changes, LONGEST.text),
    cost: row.cost,
    rejection: prose(row.rejection),
  };
}

function countCells({ namespace, atMs, players }: Of<"counts">): Cells {
  return { namespace, at: Math.round(atMs), players };
}

function networkCells({ namespace, playerDays, auditDays }: Of<"networks">): Cells {
  return { namespace, player_days: playerDays, audit_days: auditDays };
}

function gapCells({ fromMs, untilMs, rows }: GapRow): Cells {
  return { at: Math.round(fromMs), until_at: Math.round(untilMs), lost_rows: rows };
}

/** PostgreSQL takes neither a zero nor half of a surrogate pair, and would refuse the whole batch. */
export function storable(text: string, longest = LONGEST.name): string {
  return text.slice(0, longest).replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
}

function prose(text: string): string {
  return withoutAddresses(storable(text, LONGEST.text));
}
