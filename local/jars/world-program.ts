// Which Minecraft a world on this machine starts on.
import type { Cluster } from "../../cluster/cluster.ts";
import type { Pod } from "../../model/resources/core.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { startProblem } from "../../model/resources/world.ts";
import { pinIn, releaseOf } from "../../model/versions.ts";
import { filesIn, savedVersion } from "../init/saved-version.ts";
import type { Environment } from "../runner/pod-env.ts";
import type { Program, Programs } from "./programs.ts";

export interface WorldStart {
  pod: Pod;
  directory: string;
  env: Environment;
  /** The pod's ConfigMap. */
  config: Record<string, string>;
}

/** Throws for a Minecraft that is older than the level. An unpinned world gets the level's own. */
export async function programOfWorld(
  { pod, directory, env, config }: WorldStart,
  programs: Programs,
  cluster: Cluster,
): Promise<Program> {
  const saved = await savedVersion(filesIn(directory), config);
  const asked = pinIn("server", env) ?? releaseOf(saved ?? "");
  const program = await programs.find("server", { ...env, VERSION: asked });
  const version = program.version ?? asked;
  const problem = saved && version && startProblem(saved, version);
  if (problem) throw new Error(problem);
  // The operator records this once the world is Ready.
  if (version && version !== pod.metadata.annotations?.[Annotation.minecraftVersion])
    await cluster.patch(pod, {
      metadata: { annotations: { [Annotation.minecraftVersion]: version } },
    });
  return program;
}
