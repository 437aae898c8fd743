// What is written to the history. Times are in milliseconds since 1970.
import type { AuditReport, ReleaseRecord, TimelineEvent } from "../model/api/history.ts";
import type { HistorySettings } from "../model/resources/staff.ts";

interface Dated {
  namespace: string;
  atMs: number;
}

export interface PlayerRow extends Dated, Omit<TimelineEvent, "at"> {
  table: "events";
  uuid: string;
  name: string;
}

export interface AuditRow extends Dated, AuditReport {
  table: "audit";
  actor: string;
  /** The actor without whom it says that it acts for. It is not stored. */
  caller: string;
  /** A program asks for such things all day, so it is kept only as long as players' rows. */
  isRoutine: boolean;
}

export type Row =
  | PlayerRow
  | AuditRow
  | ({ table: "releases"; namespace: string } & ReleaseRecord)
  | ({ table: "counts"; players: number } & Dated)
  | ({ table: "networks"; namespace: string } & HistorySettings)
  | GapRow;

export interface GapRow {
  table: "gaps";
  fromMs: number;
  untilMs: number;
  rows: number | null;
}

/** A writer numbers its batches, so that one whose answer was lost can be sent again. */
export interface Batch {
  writer: string;
  number: number;
  atMs: number;
  /** Each holds rows that come before the others. */
  packs?: Uint8Array[];
  rows: Row[];
}
