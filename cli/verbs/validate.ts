import { describeDocument } from "../../model/manifest/documents.ts";
import { parseManifest } from "../../model/manifest/parse.ts";
import { readSources } from "../manifest-files.ts";
import { print } from "../output.ts";

export async function validate({ file }: { file: string[] }): Promise<void> {
  for (const { document } of parseManifest(await readSources(file)))
    print(`${describeDocument(document)} is valid`);
}
