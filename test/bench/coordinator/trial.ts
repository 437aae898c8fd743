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

/** One subject under the load of one network. */
export class Trial {
  private readonly crowd: Crowd;
  private operator: ScriptedOperator | undefined;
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
    this.operator = new ScriptedOperator(subject, this.size, this.games.address().port);
    for (const agent of crowd.agents) agent.connect(subject);
    await this.everyoneIsIn(1);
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
    let changes = 0;
    for (let elapsed = 0; elapsed < seconds; elapsed = (performance.now() - beganMs) / 1000) {
      while (changes < elapsed * this.size.changesPerSecond) changes += crowd.stir();
      while (switches.length < elapsed * SAMPLES_PER_SECOND) {
        probedAtMs.set(crowd.probes + 1, performance.now());
        crowd.probe();
        switches.push(crowd.switchOnce());
      }
      await sleep(TICK_MS);
    }
    const cpuShare = ((await subject.usage()).cpuMs - before.cpuMs) / (seconds * 1000);
    await until("the last count", () => probedAtMs.size === 0);
    operator.off("report", noteCount);
    const answers = await Promise.all(switches);
    await this.everyoneIsIn(1);
    return { cpuShare, countsMs, answers };
  }

  /** Everyone on a leaving proxy is due from now on. */
  force(): void {
    this.operator.network.proxyGroups[0].transfer.forceAfterSeconds = 0;
    this.operator.publish();
  }

  /** Resolves once every agent has the table that follows a change of one server. */
  async editTable(): Promise<void> {
    const { agents } = this.crowd;
    const { tableVersion } = agents[0].applied;
    this.operator.network.servers[0].slots++;
    this.operator.publish();
    while (agents.some(({ applied }) => applied.tableVersion <= tableVersion)) await sleep(TICK_MS);
  }

  /** Microseconds for each change, when they come as fast as they can be read. */
  async flood(): Promise<{ wallUs: number; cpuUs: number }> {
    const { crowd } = this;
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
    const cpuMs = (await this.subject.usage()).cpuMs - before.cpuMs;
    await this.everyoneIsIn(1);
    return { wallUs: (tookMs * 1000) / changes, cpuUs: (cpuMs * 1000) / changes };
  }

  /** Kills the subject and starts another. Resolves once everyone is back. */
  async restart(): Promise<void> {
    const { sessions } = this.operator.line;
    await this.subject.kill();
    this.operator.seen.clear();
    await this.subject.start();
    await this.everyoneIsIn(sessions + 1);
  }

  /** Of the coordinator, that includes the right count of every proxy and server at the operator. */
  private async everyoneIsIn(session: number): Promise<void> {
    const { crowd, operator } = this;
    const lines = [operator, ...crowd.agents].map(({ line }) => line);
    await until("every session", () => lines.every(({ sessions }) => sessions >= session));
    if (lines.some(({ sessions }) => sessions > session)) throw new Error("a session was dropped");
    await Promise.all(crowd.agents.map((agent) => agent.flush()));
    if (this.subject.kind === "bare") return;
    await until("every table to be applied", () =>
      crowd.agents.every(({ name }) => operator.seen.get(name)?.tableApplied),
    );
    await until("every count to be right", () =>
      [...crowd.counts()].every(([name, count]) => operator.seen.get(name)?.players === count),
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
