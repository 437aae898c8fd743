import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { packFolder } from "../../local/content/pack.ts";
import { messageOf, UsherError } from "../../model/errors.ts";
import { plural } from "../../model/text/words.ts";
import { print, printUnwrapped } from "../terminal/output.ts";

export async function pack(folder: string, outDir: string): Promise<void> {
  const stats = await stat(folder).catch(() => undefined);
  if (!stats?.isDirectory())
    throw new UsherError("BadRequest", `${folder}: ${stats ? "not a folder" : "no such folder"}`);
  const { path, sha256, files } = await packFolder(folder, outDir).catch((error: unknown) => {
    throw new UsherError("Internal", `${folder} was not packed: ${messageOf(error)}`);
  });
  printUnwrapped(`Wrote ${path}, with ${plural(files, "file")}.`);
  print("Put it on a web server that pods can reach, and give its address in the group's spec:\n");
  printUnwrapped("  templates:");
  printUnwrapped(`    - url: https://files.example.com/${encodeURIComponent(basename(path))}`);
  printUnwrapped(`      sha256: "${sha256}"`);
}
