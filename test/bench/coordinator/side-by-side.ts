// The coordinator of a large network, beside a bare `ws` server.
import { type Figure, median, p99 } from "../benchmark.ts";
import { FULL_SIZE, shareOf, type Size } from "./cast.ts";
import { Subject } from "./subject.ts";
import { medianOf, timed, Trial } from "./trial.ts";

const SMALLER: Size = { ...shareOf(FULL_SIZE, 0.4), agents: 200 };
/** Until then the coordinator grants nothing: it waits out one login window. */
export const WARM_UP_SECONDS = { coordinator: 6, bare: 2 };
const FLOODS = 3;
const RESTARTS = 3;
const SECONDS = 30;

export async function coordinator(): Promise<Figure[]> {
  return [...(await compareAt(SMALLER)), ...(await compareAt(FULL_SIZE))];
}

async function compareAt(size: Size): Promise<Figure[]> {
  const bare = await measure("bare", size);
  const usher = await measure("coordinator", size);
  const row = (what: string, measured: number, unit: Figure["unit"], bound?: number): Figure => ({
    what: `${size.players} players: ${what}`,
    measured,
    unit,
    bound,
  });
  const pair = (what: string, key: string, unit: Figure["unit"], bound?: number) => [
    row(`${what}, bare`, bare[key], unit),
    row(what, usher[key], unit, bound),
  ];
  const switchBoundMs = Math.max(10, 2 * bare.grantedMs);
  return [
    ...pair("peak memory", "peakMb", "MB", 600),
    ...pair("share of a core", "cpuPercent", "%"),
    ...pair("a count reaches the operator, p99", "countMs", "ms", 250),
    ...pair("a switch is granted, median", "grantedMedianMs", "ms"),
    ...pair("a switch is granted, p99", "grantedMs", "ms", switchBoundMs),
    row("a switch is granted or refused, p99", usher.answeredMs, "ms", switchBoundMs),
    row("switches that the pace had room for", usher.grantedPercent, "%"),
    ...pair("the longest hold of the thread", "longestHoldMs", "ms"),
    row("a closed server is known to be empty, p99", usher.fenceMs, "ms"),
    ...pair("a change in a flood", "changeUs", "µs", 2 * bare.changeUs),
    row("rows that the history lost in the floods", usher.lostRows, ""),
    ...pair("everyone is back after a kill", "restartSeconds", "s", 2.5 * bare.restartSeconds),
  ];
}

async function measure(kind: Subject["kind"], size: Size) {
  const trial = new Trial(new Subject(kind), size);
  try {
    await trial.start();
    trial.setForcing(true);
    await trial.play(WARM_UP_SECONDS[kind]);
    const steady = await playSteadily(trial, size === FULL_SIZE ? SECONDS : SECONDS / 3);
    trial.setForcing(false);
    const floods = [];
    while (floods.length < FLOODS) floods.push(await trial.flood());
    const changeUs = median(floods.map(({ wallUs }) => wallUs));
    const lostRows = floods.reduce((sum, flood) => sum + flood.lostRows, 0);
    let { peakMb } = await trial.subject.usage();
    const restartMs = await medianOf(RESTARTS, async () => {
      const tookMs = await timed(() => trial.restart());
      peakMb = Math.max(peakMb, (await trial.subject.usage()).peakMb);
      return tookMs;
    });
    return { ...steady, changeUs, lostRows, peakMb, restartSeconds: restartMs / 1000 };
  } finally {
    await trial.stop();
  }
}

async function playSteadily(trial: Trial, seconds: number) {
  const { cpuShare, longestHoldMs, countsMs, answers, fencesMs } = await trial.play(seconds);
  const granted = answers.filter(({ isGranted }) => isGranted || trial.subject.kind === "bare");
  const grantedMs = granted.map(({ tookMs }) => tookMs);
  return {
    cpuPercent: cpuShare * 100,
    longestHoldMs,
    grantedPercent: (100 * granted.length) / answers.length,
    grantedMedianMs: median(grantedMs),
    grantedMs: p99(grantedMs),
    answeredMs: p99(answers.map(({ tookMs }) => tookMs)),
    countMs: p99(countsMs),
    fenceMs: p99(fencesMs),
  };
}
