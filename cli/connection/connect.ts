import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Endpoint, StateDir } from "../../local/state/state-dir.ts";
import { UsherError } from "../../model/errors.ts";
import { type Connection, namesCluster, type TargetOptions } from "./connection.ts";
import { isKubectlPlugin } from "../declarations/kubectl-plugin.ts";
import { connectLocally } from "./machine.ts";

export async function connect(options: TargetOptions): Promise<Connection> {
  const endpoint = localEndpoint(options);
  if (endpoint) return connectLocally(new StateDir(options.stateDir), endpoint);
  return (await import("./cluster/connect.ts")).connectToCluster(options);
}

/**
 * Undefined if the options mean a cluster. With no option, `usher up` in the default directory
 * comes first, and then the kubeconfig.
 */
export function localEndpoint(options: TargetOptions): Endpoint | undefined {
  const meansCluster = isKubectlPlugin() || namesCluster(options);
  if (meansCluster && options.stateDir !== undefined) {
    throw new UsherError(
      "BadRequest",
      isKubectlPlugin()
        ? "--state-dir is for one machine; use usher without kubectl"
        : "--state-dir is for one machine, and -n and --context are for Kubernetes, as is --kubeconfig",
    );
  }
  const stateDir = new StateDir(options.stateDir);
  const endpoint = meansCluster ? undefined : stateDir.endpoint();
  if (endpoint) return endpoint;
  // Before the kubeconfig, or a command would go to a cluster while the supervisor is away.
  if (!meansCluster && stateDir.isAdoptable()) {
    const why = stateDir.owner()
      ? "is changing hands; try again in a moment"
      : "runs without a supervisor; `usher up` adopts it, and `usher down` stops it";
    throw new UsherError("NotRunning", `the network in ${stateDir.path} ${why}`);
  }

  const hasKubeconfig =
    Boolean(options.kubeconfig ?? process.env["KUBECONFIG"]) ||
    existsSync(join(homedir(), ".kube", "config"));
  if (hasKubeconfig && options.stateDir === undefined) return undefined;
  if (meansCluster) throw new UsherError("NotRunning", "no cluster is configured: set KUBECONFIG");
  throw new UsherError(
    "NotRunning",
    `no network is running in ${stateDir.path}; start one with usher up`,
  );
}
