import { parseManifest } from "../../model/manifest/parse.ts";
import { connect, type TargetOptions } from "../connection.ts";
import { readSources } from "../manifest-files.ts";
import { print } from "../output.ts";

export async function apply(options: TargetOptions & { file: string[] }): Promise<void> {
  const sources = await readSources(options.file);
  // A bad manifest is the first thing to tell, whether or not a network is running.
  parseManifest(sources);
  const { resources } = await connect(options);
  for (const { resource, result } of await resources.apply(sources)) print(`${resource} ${result}`);
}
