import { connect } from "../connect.ts";
import type { TargetOptions } from "../connection.ts";
import { readSources } from "../manifest-files.ts";
import { checkNamespaces } from "../manifest-target.ts";
import { checkManifest, warnOfInertFields } from "../manifest.ts";
import { print } from "../output.ts";

export async function apply(options: TargetOptions & { file: string[] }): Promise<void> {
  const sources = await readSources(options.file);
  // A bad manifest is the first thing to tell, whether or not a network is running.
  const entries = checkManifest(sources);
  checkNamespaces(entries, options);
  const connection = await connect(options);
  for (const { resource, result } of await connection.apply(sources))
    print(`${resource} ${result}`);
  warnOfInertFields(entries);
}
