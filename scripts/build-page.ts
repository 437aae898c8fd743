// Writes the live page's files into a folder, for the image, which ships no sources to build from.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildPage } from "../coordinator/page/files.ts";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("name the folder to write to");
mkdirSync(folder, { recursive: true });
for (const [name, text] of await buildPage()) writeFileSync(join(folder, name), text);
