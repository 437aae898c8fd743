import { describeDocument } from "../../model/manifest/documents.ts";
import { readSources } from "../manifest/files.ts";
import { checkManifest, warnOfInertFields } from "../manifest/check.ts";
import { print } from "../terminal/output.ts";

export async function validate({ file }: { file: string[] }): Promise<void> {
  const entries = checkManifest(await readSources(file));
  for (const { document } of entries) print(`${describeDocument(document)} is valid`);
  warnOfInertFields(entries);
}
