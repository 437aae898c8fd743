// `npm test` runs every layer, and `npm test -- <layer>...` only those.
import { noSuch } from "../../model/words.ts";
import { type Outcome, runLayer } from "./layer.ts";
import { LAYERS } from "./layers.ts";
import { summarize, totalOf } from "./summary.ts";

const names = LAYERS.map(({ name }) => name);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`${noSuch("layer", unknown, names)}\nthe layers are ${names.join(", ")}`);
  process.exit(2);
}

const runs: Promise<Outcome>[] = [];
for (const layer of LAYERS.filter(({ name }) => asked.length === 0 || asked.includes(name))) {
  console.log(`\n== ${layer.name}: ${layer.about}`);
  const run = runLayer(layer, console.error);
  runs.push(run);
  if (!layer.inBackground) await run;
}
const outcomes = await Promise.all(runs);
console.log(`\n== summary\n${summarize(outcomes)}`);
process.exitCode = totalOf(outcomes).failed > 0 ? 1 : 0;
