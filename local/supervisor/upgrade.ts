// What a supervisor does before and after it takes over from another.
import { withChecksums } from "../../model/manifest/named-content.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import type { Role } from "../../model/resources/pod.ts";
import { restartPatch } from "../../operator/commands/rollout.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { takeIn } from "../content/intake.ts";
import { checkPrograms } from "../jars/check-programs.ts";
import { type Preference, type ProgramListener, Programs } from "../jars/programs.ts";
import type { StateDir } from "../state/state-dir.ts";
import { proposeManifest } from "../store/apply.ts";
import { EmbeddedStore } from "../store/store.ts";
import { readStartingPoint } from "./starting-point.ts";

export interface StartOptions extends ProgramListener {
  stateDir: StateDir;
  manifest: Entry[];
  programs: Record<Role, Preference>;
}

/** Downloads, builds and checks all that a start would, while the old supervisor still runs. */
export async function rehearseStart(options: StartOptions): Promise<void> {
  const { stateDir, manifest, onProgress } = options;
  const { namespace, objects } = readStartingPoint(stateDir, manifest);
  const store = new EmbeddedStore(systemRuntime(silentLogger), objects);
  const practice = options.programs.server !== "real";
  await takeIn(manifest, { stateDir, practice, onProgress }, ({ checksums }) => {
    const entries = withChecksums(manifest, checksums);
    const { before, after } = proposeManifest(store, { namespace, live: undefined }, entries);
    const programs = new Programs(options.programs, { onProgress });
    return checkPrograms(programs, { step: "up", before, after, stateDir });
  });
}

export function restartProxies(store: EmbeddedStore): void {
  store.atomically(() => {
    for (const group of store.all("ProxyGroup"))
      void store.patch(group, restartPatch(group, "an upgrade of Usher", Date.now()));
  });
}
