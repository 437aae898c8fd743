import { connect } from "../connect.ts";
import type { TargetOptions } from "../connection.ts";
import { readSources } from "../manifest-files.ts";
import { checkNamespaces, networkOf } from "../manifest-target.ts";
import { checkManifest, warnOfInertFields } from "../manifest.ts";
import { printJson, write } from "../output.ts";
import { layOutPreview } from "../plan/layout.ts";

export async function plan(
  options: TargetOptions & { file: string[]; output?: "json" },
): Promise<void> {
  const sources = await readSources(options.file);
  const entries = checkManifest(sources);
  checkNamespaces(entries, options);
  const preview = await networkOf(entries, await connect(options)).preview(sources);
  if (options.output === "json") printJson(preview);
  else write(process.stdout, (screen) => layOutPreview(preview, screen));
  warnOfInertFields(entries);
  // So that a pipeline can stop before it applies.
  if (preview.groups.some(({ refusal }) => refusal)) process.exitCode = 1;
}
