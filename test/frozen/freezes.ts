import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const FOLDER = "test/frozen/versions";

/** What each release spoke and stored. These files are never edited. */
export const FREEZES = readdirSync(FOLDER).map((version) => {
  const path = (name: string) => join(FOLDER, version, name);
  const text = (name: string) => readFileSync(path(name), "utf8");
  return { version, path, text, json: (name: string) => JSON.parse(text(name)) };
});
