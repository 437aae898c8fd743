import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { StateDir } from "../local/state-dir.ts";
import { UsherError } from "../model/errors.ts";
import type { Connection, TargetOptions } from "./connection.ts";
import { connectLocally } from "./local-connection.ts";

/** With no option, `usher up` in the default directory comes first, and then the kubeconfig. */
export async function connect(options: TargetOptions): Promise<Connection> {
  const namesCluster = options.namespace !== undefined || options.context !== undefined;
  if (namesCluster && options.stateDir !== undefined) {
    throw new UsherError(
      "BadRequest",
      "--state-dir is for one machine, and -n and --context are for Kubernetes",
    );
  }
  const stateDir = new StateDir(options.stateDir);
  const endpoint = namesCluster ? undefined : stateDir.endpoint();
  if (endpoint) return connectLocally(endpoint);

  const hasKubeconfig =
    Boolean(process.env["KUBECONFIG"]) || existsSync(join(homedir(), ".kube", "config"));
  if (hasKubeconfig && options.stateDir === undefined) {
    return (await import("./cluster-connection.ts")).connectToCluster(options);
  }
  if (namesCluster) throw new UsherError("NotRunning", "no cluster is configured: set KUBECONFIG");
  throw new UsherError(
    "NotRunning",
    `no network is running in ${stateDir.path}; start one with usher up`,
  );
}
