import type { Server } from "node:net";
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import { until } from "../../support/until.ts";
import { median } from "../benchmark.ts";
import { PROBE_SERVER, type Size } from "./cast.ts";
import { Crowd } from "./crowd.ts";
import { answerPings } from "./game-servers.ts";
import { ScriptedOperator } from "./operator.ts";
import type { Subject } from "./subject.ts";

const TICK_MS = 2;
const SAMPLES_PER_SECOND = 50;
const FLOOD_CHANGES = 200_000;
const SCRAPE_EVERY_SECONDS = 5;
/** Each asks once a second, as the page does. */
const VIEWERS = 3;

/** One subject under the load of one network. */
export class Trial {
  private readonly crowd: Crowd;
  private operator: ScriptedOperator | undefined;
  private session = 1;
  private games: Server | undefined;

  constructor(
    readonly subject: Subject,
    private readonly size: Size,
  ) {
    this.crowd = new Crowd(size);
  }

  async start(): Promise<void> {
    const { subject, crowd } = this;
    await subject.build();
    await subject.start();
    this.games = await answerPings();
    this.operator = new ScriptedOperator(subject, this.size, this.games.address().port, (server) =>
      crowd.open(server),
    );
    for (const agent of crowd.agents) agent.connect(subject);
    await this.everyoneIsIn();
  }

  async stop(): Promise<void> {
    for (const agent of this.crowd.agents) agent.stop();
    this.operator?.line.stop();
    await this.subject.stop();
    this.games?.close();
  }

  /** Stirs the crowd at the network's rate. A sample is sent on time, however late the last is. */
  async play(seconds: number) {
    const { crowd, operator, subject } = this;
    const switches: ReturnType<Crowd["switchOnce"]>[] = [];
    const probedAtMs = new Map<number, number>();
    const countsMs: number[] = [];
    const noteCount = () => {
      for (const [count, atMs] of probedAtMs) {
        if (!(operator.seen.get(PROBE_SERVER)?.players >= count)) break;
        countsMs.push(performance.now() - atMs);
        probedAtMs.delete(count);
      }
    };
    operator.on("report", noteCount);

    const before = await subject.usage();
    const beganMs = performance.now();
    const boards: Promise<void>[] = [];
    let [changes, serverChanges, scrapes] = [0, 0, 0];
    operator.fencesMs.length = 0;
    for (let elapsed = 0; elapsed < seconds; elapsed = (performance.now() - beganMs) / 1000) {
      operator.advance();
      while (serverChanges < elapsed * this.size.serverChangesPerSecond) {
        if (serverChanges++ % 2 === 0) operator.startServer();
        else changes += this.endMatch();
      }
      if (subject.kind === "coordinator") {
        while (boards.length < elapsed * VIEWERS) boards.push(subject.fetch("/board.json"));
        for (; scrapes < elapsed / SCRAPE_EVERY_SECONDS; scrapes++) subject.order("scrape");
      }
      while (changes < elapsed * this.size.changesPerSecond) changes += crowd.stir();
      while (switches.length < elapsed * SAMPLES_PER_SECOND) {
        probedAtMs.set(crowd.probes + 1, performance.now());
        crowd.probe();
        switches.push(crowd.switchOnce());
      }
      await sleep(TICK_MS);
    }
    const { cpuMs, longestHoldMs, history } = await subject.usage();
    const cpuShare = (cpuMs - before.cpuMs) / (seconds * 1000);
    if (history?.trouble || history?.lostRows !== before.history?.lostRows)
      throw new Error(`the history has lost rows: ${JSON.stringify(history)}`);
    await Promise.all(boards);
    await until("the last servers to start and end", () => {
      operator.advance();
      return operator.isSettled;
    });
    await until("the last count", () => probedAtMs.size === 0);
    operator.off("report", noteCount);
    const answers = await Promise.all(switches);
    await this.everyoneIsIn();
    return { cpuShare, longestHoldMs, countsMs, answers, fencesMs: [...operator.fencesMs] };
  }

  /** Whether everyone on a leaving proxy is due from now on. */
  setForcing(isOn: boolean): void {
    this.operator.setForceAfterSeconds(isOn ? 0 : 3600);
  }

  /** Microseconds for each change, when they come as fast as they can be read. */
  async flood(): Promise<{ wallUs: number; lostRows: number }> {
    const { crowd } = this;
    await this.historyIsWritten();
    for (const agent of crowd.agents) agent.hold();
    let changes = 0;
    for (let stirs = 1; changes < FLOOD_CHANGES; stirs++) {
      changes += crowd.stir();
      if (stirs % 1000 === 0) await breathe();
    }
    const before = await this.subject.usage();
    const read = Promise.all(crowd.agents.map((agent) => agent.flush()));
    const writes = crowd.agents.map((agent) => agent.release());
    const tookMs = await timed(() => {
      for (const write of writes) write();
      return read;
    });
    const after = await this.subject.usage();
    const lostRows = (after.history?.lostRows ?? 0) - (before.history?.lostRows ?? 0);
    await this.everyoneIsIn();
    return { wallUs: (tookMs * 1000) / changes, lostRows };
  }

  /** Kills the subject and starts another. Resolves once everyone is back. */
  async restart(): Promise<void> {
    this.session++;
    await this.subject.kill();
    this.operator.seen.clear();
    await this.subject.start();
    await this.everyoneIsIn();
  }

  async historyIsWritten(): Promise<void> {
    await until("the history", async () => !(await this.subject.usage()).history?.waitingRows);
  }

  /** Returns the changes of the roster that it makes. */
  private endMatch(): number {
    const { server, changes } = this.crowd.endMatch();
    this.operator.endServer(server);
    return changes;
  }

  /** Of the coordinator, that includes the right count of every proxy and server at the operator. */
  private async everyoneIsIn(): Promise<void> {
    const { crowd, operator, session } = this;
    const lines = [operator, ...crowd.agents].map(({ line }) => line);
    await until("every session", () => lines.every(({ sessions }) => sessions >= session));
    if (lines.some(({ sessions }) => sessions > session)) throw new Error("a session was dropped");
    await Promise.all(crowd.agents.map((agent) => agent.flush()));
    if (this.subject.kind === "bare") return;
    await until("every table to be applied", () =>
      crowd.agents.every(({ name }) => operator.seen.get(name)?.tableApplied),
    );
    await until("every count to be right", () =>
      crowd.counts().every(([name, count]) => operator.seen.get(name)?.players === count),
    );
  }
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const beganMs = performance.now();
  await work();
  return performance.now() - beganMs;
}

export async function medianOf(times: number, sample: () => Promise<number>): Promise<number> {
  const samples: number[] = [];
  while (samples.length < times) samples.push(await sample());
  return median(samples);
}
