// What a soak has come to, in words.
import { duration, plural } from "../../model/words.ts";
import { fateOf } from "./crowd.ts";
import type { Soak } from "./soak.ts";

/** The front end never breaks here, so each of these is a loss or a false alarm. */
const ALARMS = ["TransfersPaused", "PlayerLost"];

export function progressOf({ crowd, rollsMs, faults }: Soak): string {
  return [
    `${crowd.players.length - crowd.lost.length} online`,
    `${crowd.lost.length} disconnected`,
    plural([...rollsMs.values()].flat().length, "roll"),
    plural(crowd.transfers.length, "transfer"),
    plural(sum(faults.values()), "fault"),
  ].join(", ");
}

export function reportOf({ crowd, rollsMs, faults, ending }: Soak, warnings: string[]): string {
  const { players, transfers } = crowd;
  const landingsMs = transfers.flatMap(({ atMs, landedAtMs }) =>
    landedAtMs ? [landedAtMs - atMs] : [],
  );
  const joins = sum(players.map(({ joined }) => joined.length - 1));
  const chat = players.flatMap((player) => player.chat.map(({ key, text }) => key ?? text));
  const sections = {
    "What the players saw": [
      `${crowd.lost.length} of ${players.length} disconnected`,
      `${landingsMs.length} of ${transfers.length} transfers landed${spread(landingsMs, seconds)}`,
      `${crowd.switchesAsked} switches asked for, ${joins} arrivals on a server`,
      `at most ${seconds(crowd.longestAwayMs)} on no server`,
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
export function failuresOf({ crowd, faults, problems }: Soak, warnings: string[]): string[] {
  const missed = [
    ...(crowd.transfers.length === 0 ? ["a transfer"] : []),
    ...[...faults].filter(([, count]) => count === 0).map(([kind]) => kind),
  ].map((what) => `never happened, and may need more --minutes: ${what}`);
  return [
    ...crowd.lost.map((player) => `disconnected: ${fateOf(player)}`),
    ...ALARMS.filter((reason) => warnings.includes(reason)).map((reason) => `a ${reason} event`),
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
