// Freezes what the code speaks and stores today, as the next numbered folder.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FOLDER, FREEZES } from "../freezes.ts";
import { surface } from "../surface.ts";
import { recordCluster } from "./cluster.ts";
import { recordFrames } from "./frames.ts";
import { recordState } from "./state.ts";

const files = { frames: recordFrames(), ...(await recordCluster()) };
const names = await surface();
const target = join(FOLDER, String(FREEZES.length + 1));
await recordState(join(target, "state"));

mkdirSync(target, { recursive: true });
writeFileSync(join(target, "surface.txt"), `${names.join("\n")}\n`);
for (const [name, content] of Object.entries(files))
  writeFileSync(join(target, `${name}.json`), `${JSON.stringify(content, undefined, 1)}\n`);
console.log(`froze ${target}`);
