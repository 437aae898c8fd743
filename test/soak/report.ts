// What a soak has come to, in words.
import { duration, plural } from "../../model/text/words.ts";
import { type Exit, isDrop } from "./count.ts";
import { describeExit } from "./crowd.ts";
import type { Soak } from "./soak.ts";

/** Velocity's own rule for housemates, who meet when a paused proxy takes both logins at once. */
const TOO_FAST = "You are logging in too fast";

export function progressOf({ crowd, rollsMs, faults }: Soak): string {
  return [
    `${crowd.players.filter(({ server }) => server).length} online`,
    `${crowd.exits.filter(isDrop).length} dropped`,
    plural([...rollsMs.values()].flat().length, "roll"),
    plural(crowd.transfers.length, "transfer"),
    plural(sum(faults.values()), "fault"),
  ].join(", ");
}

export function reportOf(soak: Soak, warnings: string[]): string {
  const { crowd, rollsMs, faults, ending, diedAtMs, readings, verdict } = soak;
  const { players, transfers, exits } = crowd;
  const where = ({ proxy }: Exit) => (diedAtMs.has(proxy) ? "a dead" : "a living");
  const losses = exits.filter(({ how }) => how !== "quit");
  const landingsMs = transfers.flatMap(({ atMs, landedAtMs }) =>
    landedAtMs ? [landedAtMs - atMs] : [],
  );
  const joins = sum(players.map(({ joined }) => joined.length - 1));
  const chat = players.flatMap((player) => player.chat.map(({ key, text }) => key ?? text));
  const sections = {
    "What the players saw": [
      `${players.length} players quit ${exits.length - losses.length} times, and pressed Join again ${crowd.rejoins} times`,
      `${landingsMs.length} of ${transfers.length} transfers landed${spread(landingsMs, seconds)}`,
      `${crowd.switchesAsked} switches asked for, ${joins} arrivals on a server`,
      `at most ${seconds(crowd.longestAwayMs)} on no server`,
    ],
    "Drops and failed joins": rows(
      tally(losses.map((exit) => `${exit.how}, on ${where(exit)} proxy`)),
    ),
    [`Usher's count, over ${plural(readings.size, "coordinator")}`]: [
      row("drops counted", verdict.counted.length),
      row("drops shown as unknown", verdict.unknown.length),
      row("drops missed", verdict.missed.length),
      row("quits and failed joins that a dead proxy never reported", verdict.presumed.length),
      row("entries that no client saw", verdict.invented.length),
    ],
    "In their chat": rows(tally(chat)),
    Rolls: [...rollsMs].map(([group, ms]) => row(`${group}${spread(ms, duration)}`, ms.length)),
    Faults: rows(faults),
    "Warning events": rows(tally(warnings)),
    Afterwards: [
      ending.converged ? "the network converged" : "the network did not converge",
      ending.quiet ? "it went quiet" : "it did not go quiet",
    ],
  };
  return Object.entries(sections)
    .map(([title, lines]) => [title, ...(lines.length > 0 ? lines : ["none"])].join("\n  "))
    .join("\n\n");
}

/** Empty if it passed. */
export function failuresOf(soak: Soak, warnings: string[]): string[] {
  const { crowd, faults, problems, diedAtMs, diedInPlainSight, verdict } = soak;
  const isExcused = ({ how, proxy, atMs, words }: Exit) =>
    how === "quit" ||
    atMs >= (diedAtMs.get(proxy) ?? Infinity) ||
    (how === "refused" && words.startsWith(TOO_FAST));
  const wronglyUnknown = verdict.unknown.filter(
    ({ how, proxy }) => how === "dropped" && diedInPlainSight.has(proxy),
  );
  // The front end never breaks here, so only a dead proxy can cost a transfer.
  const mayLose = crowd.exits.some(({ how }) => how === "dropped in a transfer");
  const alarms = ["TransfersPaused", ...(mayLose ? [] : ["PlayerLost"])];
  const missed = [
    ...(crowd.transfers.length === 0 ? ["a transfer"] : []),
    ...[...faults].filter(([, count]) => count === 0).map(([kind]) => kind),
  ].map((what) => `never happened, and may need more --minutes: ${what}`);
  return [
    ...crowd.exits.filter((exit) => !isExcused(exit)).map(describeExit),
    ...[...verdict.missed, ...wronglyUnknown].map((exit) => `not counted: ${describeExit(exit)}`),
    ...verdict.invented.map((entry) => `counted, but no client saw it: ${JSON.stringify(entry)}`),
    ...alarms.filter((reason) => warnings.includes(reason)).map((reason) => `a ${reason} event`),
    // A problem cuts the run short, which explains whatever is missing.
    ...(problems.length > 0 ? problems : missed),
  ];
}

function spread(samples: number[], format: (ms: number) => string): string {
  if (samples.length === 0) return "";
  const sorted = samples.toSorted((a, b) => a - b);
  return `, median ${format(sorted[sorted.length >> 1])}, longest ${format(sorted.at(-1)!)}`;
}

function tally(names: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names.toSorted()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

const sum = (counts: Iterable<number>) => [...counts].reduce((a, b) => a + b, 0);
const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;
const row = (what: string, count: number) => `${String(count).padStart(5)}  ${what}`;
const rows = (counts: Map<string, number>) => [...counts].map(([what, count]) => row(what, count));
