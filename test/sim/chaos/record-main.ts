// Runs the storms from one seed to another, and prints a line of JSON for each, for Java to replay.
import { once } from "node:events";
import { RecordedAgent } from "./recorded-agent.ts";
import { runSeed } from "./run.ts";

const [first, last] = process.argv.slice(2).map(Number);

for (let seed = first; seed <= last; seed++) {
  const recordings: object[] = [];
  await runSeed(seed, {
    createAgent(proxy, options) {
      const agent = new RecordedAgent(proxy, options);
      recordings.push(agent.recording);
      return agent;
    },
  });
  const hasRoom = process.stdout.write(`${JSON.stringify({ seed, recordings })}\n`);
  if (!hasRoom) await once(process.stdout, "drain");
}
