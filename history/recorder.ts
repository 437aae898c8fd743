import { messageOf, systemCodeOf } from "../model/errors.ts";
import { MAX_WAITING_ROWS } from "../model/limits.ts";
import { Alarm } from "../runtime/alarm.ts";
import { backoffMs } from "../runtime/backoff.ts";
import type { Runtime } from "../runtime/index.ts";
import { randomId } from "../runtime/random.ts";
import { Backlog } from "./backlog.ts";
import type { Batch, GapRow, Row } from "./rows.ts";
import type { Store } from "./thread.ts";

const BATCH_ROWS = 2_000;
/** A row costs the database half as much in a batch of thousands as in one of hundreds. */
const GATHERING_MS = { events: 1_000, others: 200 };
const RETRY = { firstMs: 500, longestMs: 5_000 };
/** With nothing else to write, an empty batch notes that the history was still being kept. */
const ALIVE_MS = 60_000;
const PRUNING_MS = 3_600_000;

/** Takes rows without ever making its caller wait, and counts those that it has no room for. */
export class Recorder {
  /** Why the last write failed. */
  trouble: string | undefined;
  lostRows = 0;
  readonly startedAtMs: number;
  /** Until when an earlier coordinator recorded. Unset until the database has said. */
  earlierUntilMs: number | undefined;
  /** Players' and programs' rows wait apart, so that a flood of them never costs the audit a row. */
  private readonly waiting = { events: new Backlog(), others: [] as Row[] };
  /** It stays the same until it is written, because a write that failed may have landed. */
  private batch: (Batch & { count: number }) | undefined;
  private gap: (GapRow & { rows: number }) | undefined;
  private writing: Promise<void> | undefined;
  private batches = 0;
  private writtenRows = 0;
  private failures = 0;
  private pruneAtMs = 0;
  private readonly writer: string;
  private readonly alarm: Alarm;

  constructor(
    private readonly store: Pick<Store, "write" | "prune" | "lastWrittenMs">,
    private readonly runtime: Runtime,
  ) {
    this.writer = randomId(runtime.random, 12);
    this.startedAtMs = runtime.clock.nowMs();
    this.alarm = new Alarm(runtime.clock, () => void this.writeBatch());
    this.alarm.set();
  }

  get waitingRows(): number {
    const { events, others } = this.waiting;
    return events.length + others.length + (this.batch?.count ?? 0);
  }

  record(row: Row): void {
    const isMany = row.table === "events" || (row.table === "audit" && row.isRoutine);
    const kind = isMany ? "events" : "others";
    const { waiting } = this;
    if (waiting[kind].length >= MAX_WAITING_ROWS[kind]) return this.lose();
    if (row.table === "networks") this.pruneAtMs = 0;
    const length = isMany ? waiting.events.push(row) : waiting.others.push(row);
    if (length === 1 && !this.trouble) this.alarm.set(GATHERING_MS[kind]);
  }

  /** Counts a row that is not recorded. */
  lose(): void {
    const nowMs = this.runtime.clock.nowMs();
    this.gap ??= { table: "gaps", fromMs: nowMs, untilMs: nowMs, rows: 0 };
    this.gap.untilMs = nowMs;
    this.gap.rows++;
    this.lostRows++;
  }

  /** Resolves once all that waits now is written, or a write has failed. */
  async flush(evenIfIdle = false): Promise<void> {
    await this.writing;
    const hasMore = this.earlierUntilMs === undefined || this.gap !== undefined;
    const least = Number(evenIfIdle || hasMore || this.batch !== undefined);
    const goal = this.writtenRows + this.waitingRows;
    for (let left = least; left > 0 || this.writtenRows < goal; left--) {
      await this.writeBatch();
      if (this.trouble) return;
    }
  }

  stop(): void {
    this.alarm.stop();
  }

  private writeBatch(): Promise<void> {
    return (this.writing ??= this.write()
      .then(
        () => this.succeeded(),
        (error: unknown) => this.failed(error),
      )
      .finally(() => (this.writing = undefined)));
  }

  private async write(): Promise<void> {
    const { clock } = this.runtime;
    if (this.earlierUntilMs === undefined) await this.noteAbsence();
    this.batch ??= this.nextBatch();
    await this.store.write(this.batch);
    this.writtenRows += this.batch.count;
    this.batch = undefined;
    if (clock.nowMs() < this.pruneAtMs) return;
    this.pruneAtMs = clock.nowMs() + PRUNING_MS;
    if (await this.store.prune(clock.nowMs())) this.pruneAtMs = 0;
  }

  private async noteAbsence(): Promise<void> {
    const fromMs = await this.store.lastWrittenMs();
    this.earlierUntilMs = fromMs ?? 0;
    if (fromMs !== null && fromMs < this.startedAtMs)
      this.waiting.others.push({ table: "gaps", fromMs, untilMs: this.startedAtMs, rows: null });
  }

  private nextBatch(): Batch & { count: number } {
    const { events, others } = this.waiting;
    const rows = others.splice(0, BATCH_ROWS);
    const { packs, rows: newest, count: taken } = events.take(BATCH_ROWS - rows.length);
    const count = rows.length + taken;
    rows.push(...newest);
    if (this.gap) rows.push(this.gap);
    this.gap = undefined;
    // If this process ends now, the next one's gap must cover the rows that still wait.
    const atMs = events.fromMs ?? this.runtime.clock.nowMs();
    return { writer: this.writer, number: ++this.batches, atMs, packs, rows, count };
  }

  private succeeded(): void {
    if (this.trouble) this.runtime.log.info("can write the history again");
    this.trouble = undefined;
    this.failures = 0;
    const isBehind = this.waitingRows >= BATCH_ROWS;
    this.alarm.set(isBehind ? 0 : ALIVE_MS);
    if (this.waiting.events.length > 0) this.alarm.set(GATHERING_MS.events);
    if (this.waiting.others.length > 0 || this.pruneAtMs === 0) this.alarm.set(GATHERING_MS.others);
  }

  private failed(error: unknown): void {
    const cause = messageOf(error) || (systemCodeOf(error) ?? "the database does not answer");
    if (cause !== this.trouble) this.runtime.log.warn(`cannot write the history: ${cause}`);
    this.trouble = cause;
    this.alarm.set(backoffMs(RETRY, ++this.failures));
  }
}
