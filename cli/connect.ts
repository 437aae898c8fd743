import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Endpoint, StateDir } from "../local/state-dir.ts";
import { UsherError } from "../model/errors.ts";
import type { Connection, TargetOptions } from "./connection.ts";
import { isKubectlPlugin } from "./kubectl-plugin.ts";
import { connectLocally } from "./local-connection.ts";

export async function connect(options: TargetOptions): Promise<Connection> {
  const endpoint = localEndpoint(options);
  if (endpoint) return connectLocally(endpoint);
  return (await import("./cluster-connection.ts")).connectToCluster(options);
}

/**
 * Undefined if the options mean a cluster. With no option, `usher up` in the default directory
 * comes first, and then the kubeconfig.
 */
export function localEndpoint(
  options: TargetOptions & { kubeconfig?: string },
): Endpoint | undefined {
  const namesCluster =
    isKubectlPlugin() || (options.namespace ?? options.context ?? options.kubeconfig) !== undefined;
  if (namesCluster && options.stateDir !== undefined) {
    throw new UsherError(
      "BadRequest",
      isKubectlPlugin()
        ? "--state-dir is for one machine; use usher without kubectl"
        : "--state-dir is for one machine, and -n and --context are for Kubernetes, as is --kubeconfig",
    );
  }
  const stateDir = new StateDir(options.stateDir);
  const endpoint = namesCluster ? undefined : stateDir.endpoint();
  if (endpoint) return endpoint;

  const hasKubeconfig =
    Boolean(options.kubeconfig ?? process.env["KUBECONFIG"]) ||
    existsSync(join(homedir(), ".kube", "config"));
  if (hasKubeconfig && options.stateDir === undefined) return undefined;
  if (namesCluster) throw new UsherError("NotRunning", "no cluster is configured: set KUBECONFIG");
  throw new UsherError(
    "NotRunning",
    `no network is running in ${stateDir.path}; start one with usher up`,
  );
}
