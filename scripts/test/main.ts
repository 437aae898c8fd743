// `npm test` runs every layer, and `npm test -- <layer>...` only those. With --all, a layer that
// cannot be run fails the command, as it must before a release.
import { noSuch } from "../../model/words.ts";
import { runLayer } from "./layer.ts";
import { LAYERS } from "./layers.ts";
import { summarize, totalOf } from "./summary.ts";

const names = LAYERS.map(({ name }) => name);
const needsAll = process.argv.includes("--all");
const asked = process.argv.slice(2).filter((word) => word !== "--all");
const unknown = asked.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`${noSuch("layer", unknown, names)}\nthe layers are ${names.join(", ")}`);
  process.exit(2);
}

const lanes = new Map<string, Promise<unknown>>();
const runs = LAYERS.filter(({ name }) => asked.length === 0 || asked.includes(name)).map(
  (layer) => {
    const run = Promise.resolve(lanes.get(layer.lane)).then(() => {
      console.log(`== ${layer.name} begins: ${layer.about}`);
      return runLayer(layer, console.error);
    });
    lanes.set(layer.lane, run);
    return run;
  },
);
const outcomes = await Promise.all(runs);
console.log(`\n== summary\n${summarize(outcomes)}`);
const isIncomplete = needsAll && outcomes.some((outcome) => "notRun" in outcome);
process.exitCode = totalOf(outcomes).failed > 0 || isIncomplete ? 1 : 0;
