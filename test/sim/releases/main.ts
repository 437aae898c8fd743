// npm run sim:releases: how often a good release is rejected, and a bad one is not.
import { parseArgs } from "node:util";
import { messageOf } from "../../../model/errors.ts";
import { isBad, runReleaseStorm } from "./storm.ts";

const { values } = parseArgs({
  options: {
    seed: { type: "string" },
    from: { type: "string", default: "1" },
    seeds: { type: "string", default: "10000" },
  },
});
if (values.seed) process.env["USHER_SIM_TRACE"] = "1";
const first = Number(values.seed ?? values.from);
const good = { count: 0, wrong: [] as number[] };
const bad = { count: 0, wrong: [] as number[] };
let failed = 0;

for (let seed = first; seed < first + (values.seed ? 1 : Number(values.seeds)); seed++) {
  const side = isBad(seed) ? bad : good;
  try {
    if ((await runReleaseStorm(seed)) !== isBad(seed)) side.wrong.push(seed);
    side.count++;
  } catch (error) {
    failed++;
    console.error(`seed ${seed}: ${messageOf(error)}`);
  }
}
console.log(
  `${good.wrong.length} of ${good.count} good releases were rejected: ${good.wrong.join(" ")}`,
);
console.log(`${bad.wrong.length} of ${bad.count} bad releases were missed: ${bad.wrong.join(" ")}`);
const isMet = good.wrong.length <= good.count / 1000 && bad.wrong.length <= bad.count / 100;
process.exitCode = isMet && failed === 0 ? 0 : 1;
