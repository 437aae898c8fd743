// What keeping a history costs a switch: one coordinator records and discards rows, in turn.
// Two processes would differ by more than the bound, even with the same work.
import { Postgres } from "../../support/postgres.ts";
import { type Figure, median, p99 } from "../benchmark.ts";
import { fill } from "../full-history.ts";
import { FULL_SIZE, shareOf, type Size } from "./cast.ts";
import { WARM_UP_SECONDS } from "./side-by-side.ts";
import { Subject } from "./subject.ts";
import { Trial } from "./trial.ts";

const ROUNDS = 8;
const SECONDS = 5;
const MOST_SLOWDOWN = 1.1;
/** Only there is the history a file. */
const ONE_MACHINE = shareOf(FULL_SIZE, 0.04);
const SIDES = ["discard", "record"] as const;

export async function recording(): Promise<Figure[]> {
  const postgres = new Postgres();
  try {
    await postgres.install();
    const url = await postgres.newDatabase();
    return [
      ...(await compare("SQLite", new Subject("coordinator"), ONE_MACHINE)),
      ...(await compare(
        "PostgreSQL",
        new Subject("coordinator", { storage: "postgres", url }),
        FULL_SIZE,
      )),
    ];
  } finally {
    await postgres.remove();
  }
}

async function compare(database: string, subject: Subject, size: Size): Promise<Figure[]> {
  const trial = new Trial(subject, size);
  const switchesMs = { discard: [], record: [] };
  try {
    await fill(subject.history);
    await trial.start();
    await trial.play(WARM_UP_SECONDS.coordinator);
    for (let round = 0; round < ROUNDS; round++) {
      for (const side of round % 2 === 0 ? SIDES : SIDES.toReversed()) {
        await trial.historyIsWritten();
        subject.order(side);
        const { answers } = await trial.play(SECONDS);
        const granted = answers.filter(({ isGranted }) => isGranted);
        if (granted.length < answers.length * 0.9)
          throw new Error(`only ${granted.length} of ${answers.length} switches were granted`);
        switchesMs[side].push(...granted.map(({ tookMs }) => tookMs));
      }
    }
  } finally {
    await trial.stop();
  }
  return [median, p99].flatMap((of) => {
    const [without, kept] = SIDES.map((side) => of(switchesMs[side]) * 1000);
    const what = `${size.players} players, ${database}: a switch is granted, ${of.name}`;
    return [
      { what: `${what}, with no history`, measured: without, unit: "µs" },
      { what: `${what}, recording`, measured: kept, unit: "µs", bound: MOST_SLOWDOWN * without },
    ];
  });
}
