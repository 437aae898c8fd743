// npm run sim: runs many seeds, or replays one and tells its story.
import { parseArgs } from "node:util";
import { messageOf } from "../../../model/errors.ts";
import { runSeed } from "./run.ts";

const { values } = parseArgs({
  options: {
    seed: { type: "string" },
    from: { type: "string", default: "1" },
    step: { type: "string", default: "1" },
    seeds: { type: "string", default: "10000" },
  },
});
if (values.seed) process.env["USHER_SIM_TRACE"] = "1";
const first = Number(values.seed ?? values.from);
const count = values.seed ? 1 : Number(values.seeds);

const totals = { failed: 0, transfers: 0, writes: 0, hours: 0, dropped: 0, compared: 0 };
for (let done = 0, seed = first; done < count; done++, seed += Number(values.step)) {
  try {
    const sim = await runSeed(seed);
    totals.transfers += sim.players.reduce((sum, { transfers }) => sum + transfers.length, 0);
    totals.dropped += sim.tally.totals.dropped;
    totals.compared += sim.tally.totals.compared;
    totals.writes += sim.writes.length;
    totals.hours += sim.elapsedSeconds / 3600;
  } catch (error) {
    totals.failed++;
    console.error(messageOf(error));
  }
}
const { failed, transfers, writes, hours, dropped, compared } = totals;
console.log(
  `${count} seeds, ${failed} failed: ${Math.round(hours)} virtual hours, ${transfers} transfers, ${writes} writes, ${dropped} disconnects (${compared} compared)`,
);
process.exitCode = failed > 0 ? 1 : 0;
