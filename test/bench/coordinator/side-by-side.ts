// The coordinator of a large network, beside a bare `ws` server and beside a tenth of the size.
import { type Figure, median, p99 } from "../benchmark.ts";
import type { Size } from "./cast.ts";
import { Subject } from "./subject.ts";
import { medianOf, timed, Trial } from "./trial.ts";

const SIZES: Size[] = [
  { agents: 20, players: 10_000, servers: 200, changesPerSecond: 200 },
  { agents: 200, players: 100_000, servers: 2_000, changesPerSecond: 2_000 },
];
/** Until then the coordinator grants nothing: it waits out one login window. */
const WARM_UP_SECONDS = { coordinator: 6, bare: 2 };
const FLOODS = 3;
const SECONDS = 16;

export async function coordinator(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const size of SIZES) figures.push(...(await compareAt(size)));
  return figures;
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
  return [
    ...pair("peak memory until the floods", "steadyMb", "MB", 300),
    ...pair("peak memory", "peakMb", "MB", 300),
    ...pair("a change in a flood", "changeUs", "µs", 2 * bare.changeUs),
    ...pair("its processor time", "changeCpuUs", "µs"),
    ...pair("share of a core", "cpuPercent", "%"),
    ...pair("a switch is granted, median", "switchMedianMs", "ms"),
    ...pair("a switch is granted, p99", "switchMs", "ms", 10),
    ...pair("a count reaches the operator, p99", "countMs", "ms", 250),
    ...pair("everyone is back after a kill", "restartSeconds", "s", 5),
    row("a new table reaches every agent", usher.tableMs, "ms"),
    row("a scrape", usher.scrapeMs, "ms"),
    row("a board for the live page", usher.boardMs, "ms"),
    row("while forcing, share of a core", usher.forcing.cpuPercent, "%"),
    row("while forcing, a switch is answered, p99", usher.forcing.answerMs, "ms"),
    row("while forcing, a count reaches the operator, p99", usher.forcing.countMs, "ms", 250),
  ];
}

async function measure(kind: Subject["kind"], size: Size) {
  const trial = new Trial(new Subject(kind), size);
  try {
    await trial.start();
    await trial.play(WARM_UP_SECONDS[kind]);
    const steady = await playSteadily(trial);
    const floods = [];
    while (floods.length < FLOODS) floods.push(await trial.flood());
    const changeUs = median(floods.map(({ wallUs }) => wallUs));
    const changeCpuUs = median(floods.map(({ cpuUs }) => cpuUs));
    const own = kind === "coordinator" ? await measureOwnWork(trial) : undefined;
    const { peakMb } = await trial.subject.usage();
    const restartSeconds = (await timed(() => trial.restart())) / 1000;
    return { ...steady, ...own, changeUs, changeCpuUs, peakMb, restartSeconds };
  } finally {
    await trial.stop();
  }
}

async function playSteadily(trial: Trial) {
  const { cpuShare, countsMs, answers } = await trial.play(SECONDS);
  const granted = answers.filter(({ isGranted }) => isGranted || trial.subject.kind === "bare");
  if (granted.length < answers.length * 0.95)
    throw new Error(`only ${granted.length} of ${answers.length} switches were granted`);
  const switchesMs = granted.map(({ tookMs }) => tookMs);
  return {
    steadyMb: (await trial.subject.usage()).peakMb,
    cpuPercent: cpuShare * 100,
    switchMedianMs: median(switchesMs),
    switchMs: p99(switchesMs),
    countMs: p99(countsMs),
  };
}

/** What a bare server has no counterpart of. */
async function measureOwnWork(trial: Trial) {
  const { subject } = trial;
  const tableMs = await medianOf(5, () => timed(() => trial.editTable()));
  const scrapeMs = await medianOf(5, () => timed(() => subject.scrape()));
  const boardMs = await medianOf(3, async () => {
    // Viewers share a board for a while, and that would be no measure of making one.
    await trial.play(1);
    return timed(() => subject.fetch("/board.json"));
  });
  trial.force();
  const { cpuShare, countsMs, answers } = await trial.play(SECONDS / 2);
  const answerMs = p99(answers.map(({ tookMs }) => tookMs));
  const forcing = { cpuPercent: cpuShare * 100, answerMs, countMs: p99(countsMs) };
  return { tableMs, scrapeMs, boardMs, forcing };
}
