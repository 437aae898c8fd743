import { Annotation } from "../../model/resources/pod.ts";
import type { Runtime } from "../../runtime/index.ts";
import { ExtraPorts } from "./extra-ports.ts";
import { Launcher, type LauncherOptions } from "./launcher.ts";
import { freePort, LOOPBACK } from "./ports.ts";
import { Runner } from "./runner.ts";

/** A runner that is its own scheduler: it takes every pod, and gives each its ports on loopback. */
export function startLocalRunner(runtime: Runtime, options: LauncherOptions): Runner {
  const { cluster } = options;
  const extraPorts = new ExtraPorts(cluster, runtime, (pod) => runner.processOf(pod)?.pid);
  const runner: Runner = new Runner({
    cluster,
    runtime,
    launcher: new Launcher(options),
    takes: () => true,
    async place(pod) {
      const port = await freePort();
      await cluster.patch(pod, {
        metadata: {
          annotations: { [Annotation.port]: String(port), ...(await extraPorts.assign(pod)) },
        },
        spec: { nodeName: "local" },
      });
      return { host: LOOPBACK, port };
    },
    admit: (pod, exited) => extraPorts.awaitListening(pod, exited),
  });
  return runner;
}
