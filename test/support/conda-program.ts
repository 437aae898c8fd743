import { installedTool, installTools, onPath } from "../../local/jars/tools.ts";

/** The path of a program of conda-forge's, which is installed into the cache if it is not there. */
export async function ensureTool(
  set: string,
  program: string,
  packages: string[],
): Promise<string> {
  const micromamba = onPath("micromamba");
  if (micromamba && !installedTool(set, program)) await installTools(micromamba, set, packages);
  const path = installedTool(set, program);
  if (!path)
    throw new Error(`${packages.join(" and ")} come from conda-forge: put micromamba on PATH`);
  return path;
}
