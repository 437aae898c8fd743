import { connect } from "../connection/connect.ts";
import type { TargetOptions } from "../connection/connection.ts";
import { readSources } from "../manifest/files.ts";
import { checkManifest, checkNamespaces, networkOf, warnOfInertFields } from "../manifest/check.ts";
import { printJson, write } from "../terminal/output.ts";
import { layOutPreview } from "../plan/layout.ts";

export async function plan(
  options: TargetOptions & { file: string[]; output?: "json" },
): Promise<void> {
  const sources = await readSources(options.file);
  const entries = checkManifest(sources);
  checkNamespaces(entries, options);
  const preview = await networkOf(entries, await connect(options)).preview({ sources, entries });
  if (options.output === "json") printJson(preview);
  else write(process.stdout, (screen) => layOutPreview(preview, screen));
  warnOfInertFields(entries);
  // So that a pipeline can stop before it applies.
  if (preview.groups.some(({ refusal }) => refusal)) process.exitCode = 1;
}
