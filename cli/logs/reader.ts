// Reads the logs of a server, a proxy or a group in order, and follows them through rolls.
import { setTimeout as sleep } from "node:timers/promises";
import { membersNamed } from "../../model/api/console.ts";
import { messageOf } from "../../model/errors.ts";
import { type LogSource, type Run, timeOfLine } from "./source.ts";

const LOOK_MS = 1_000;

export interface LogLine {
  name: string;
  atMs: number;
  text: string;
}

export interface LogListener {
  line(line: LogLine): void;
  /** Something could not be read. The rest goes on. */
  trouble(message: string): void;
}

/** How far one run has been read, so that a new stream of it repeats nothing. */
class Place {
  private linesThen = 0;

  constructor(private atMs: number) {}

  async *after(run: Run, follow: boolean, signal: AbortSignal): AsyncGenerator<LogLine> {
    const fromMs = Math.max(this.atMs, run.fromMs);
    let repeats = this.linesThen;
    let atMs = 0;
    for await (const line of run.lines(fromMs, follow, signal)) {
      const dated = timeOfLine(line);
      atMs = dated || atMs;
      if (atMs < fromMs || atMs >= run.untilMs || (atMs === fromMs && repeats-- > 0)) continue;
      this.linesThen = atMs === this.atMs ? this.linesThen + 1 : 1;
      this.atMs = atMs;
      yield { name: run.name, atMs, text: dated ? line.slice(line.indexOf(" ") + 1) : line };
    }
  }
}

export class LogReader {
  private readonly places = new Map<string, Place>();

  constructor(
    private readonly source: LogSource,
    private readonly target: string,
    private readonly sinceMs: number,
    private readonly listener: LogListener,
    private readonly signal: AbortSignal,
  ) {}

  /** Oldest first. Throws if the target names nothing. */
  async runs(): Promise<Run[]> {
    const runs = await this.source.runs();
    const named = runs.filter(({ name }) => name === this.target);
    if (named.length > 0) return named;
    const members = runs.map((run) => ({ ...run, phase: "" }));
    return membersNamed(this.target, members, await this.source.groups());
  }

  /** All that they have written so far, in the order of time. */
  async read(runs: Run[]): Promise<void> {
    const advance = async (lines: AsyncGenerator<LogLine>) => {
      const next = await lines.next().catch((error: unknown) => this.report(error));
      return next && !next.done ? [{ lines, line: next.value }] : [];
    };
    const streams = runs.map((run) => this.placeIn(run).after(run, false, this.signal));
    let heads = (await Promise.all(streams.map(advance))).flat();
    while (heads.length > 0 && !this.signal.aborted) {
      const first = heads.reduce((a, b) => (b.line.atMs < a.line.atMs ? b : a));
      this.listener.line(first.line);
      heads = [...heads.filter((head) => head !== first), ...(await advance(first.lines))];
    }
  }

  /** Resolves when the signal is aborted. `known` are the runs that were there at the start. */
  async follow(known: Run[]): Promise<void> {
    const streams = new Map<string, AbortController>();
    const over = new Set(known.filter(({ hasEnded }) => hasEnded).map(({ id }) => id));
    let before = known.filter(({ hasEnded }) => !hasEnded);
    const start = async (run: Run) => {
      const stop = new AbortController();
      streams.set(run.id, stop);
      try {
        for await (const line of this.placeIn(run).after(run, true, stop.signal))
          if (!stop.signal.aborted) this.listener.line(line);
      } catch {
        // The next look opens it again, if its pod is still there.
      }
      streams.delete(run.id);
    };
    for (let said = ""; !this.signal.aborted;) {
      for (const run of before) if (!streams.has(run.id)) void start(run);
      await sleep(LOOK_MS, undefined, { signal: this.signal }).catch(() => {});
      const runs = await this.runs().catch((error: unknown) => {
        if (said !== messageOf(error)) this.report(error);
        said = messageOf(error);
      });
      if (!runs) continue;
      said = "";
      const running = runs.filter(({ hasEnded }) => !hasEnded);
      // A stream has had a look's time for the last words of its pod.
      for (const [id, stop] of streams) if (over.has(id)) stop.abort();
      for (const { id, name } of before)
        if (!running.some((run) => run.id === id)) over.add(id).add(name);
      const missed = runs.filter(({ id, hasEnded }) => hasEnded && !over.has(id));
      for (const { id } of missed) over.add(id);
      await this.read(missed);
      before = running;
    }
    for (const stop of streams.values()) stop.abort();
  }

  /** By name, since the runs of a world share one file. */
  private placeIn({ name }: Run): Place {
    const place = this.places.get(name) ?? new Place(this.sinceMs);
    this.places.set(name, place);
    return place;
  }

  private report(error: unknown): undefined {
    if (!this.signal.aborted) this.listener.trouble(messageOf(error));
  }
}
