import { Annotation } from "../../model/resources/pod.ts";
import type { Runtime } from "../../runtime/index.ts";
import { ExtraPorts } from "./extra-ports.ts";
import type { KeptProcess } from "./kept-process.ts";
import { Launcher, type LauncherOptions, PROCESS } from "./launcher.ts";
import { freePort, LOOPBACK } from "./ports.ts";
import { Runner } from "./runner.ts";

export type LocalRunner = Runner<KeptProcess>;

/** A runner that is its own scheduler: it takes every pod, and gives each its ports on loopback. */
export function startLocalRunner(runtime: Runtime, options: LauncherOptions): LocalRunner {
  const { cluster } = options;
  const extraPorts = new ExtraPorts(cluster, runtime, (pod) => runner.processOf(pod)?.pid);
  const runner: LocalRunner = new Runner({
    cluster,
    runtime,
    launcher: new Launcher(options),
    takes: () => true,
    async place(pod, hasBegun) {
      if (hasBegun)
        return { host: LOOPBACK, port: Number(pod.metadata.annotations?.[Annotation.port]) };
      const port = await freePort();
      await cluster.patch(pod, {
        metadata: {
          annotations: { [Annotation.port]: String(port), ...(await extraPorts.assign(pod)) },
        },
        spec: { nodeName: "local" },
      });
      return { host: LOOPBACK, port };
    },
    async admit(pod, exited) {
      const annotations = {
        [PROCESS]: JSON.stringify(runner.processOf(pod.metadata.name)?.program),
      };
      // It is only a second copy, so a full disk need not fail the pod.
      await cluster.patch(pod, { metadata: { annotations } }).catch(() => {});
      await extraPorts.awaitListening(pod, exited);
    },
  });
  return runner;
}
