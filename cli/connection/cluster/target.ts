import type { KubeConfig } from "@kubernetes/client-node";
import { ClusterError } from "../../../cluster/cluster.ts";
import { ApiClient } from "../../../cluster/kubernetes/api-client.ts";
import { KubernetesCluster } from "../../../cluster/kubernetes/driver.ts";
import { loadKubeconfig } from "../../../cluster/kubernetes/kubeconfig.ts";
import { UsherError } from "../../../model/errors.ts";
import { type Runtime, systemRuntime } from "../../../runtime/index.ts";
import { silentLogger } from "../../../runtime/logger.ts";
import type { TargetOptions } from "../connection.ts";

/** A namespace of a cluster, reached with the user's own rights. */
export interface ClusterTarget {
  config: KubeConfig;
  api: ApiClient;
  cluster: KubernetesCluster;
  namespace: string;
  runtime: Runtime;
}

export function openCluster(options: TargetOptions & { kubeconfig?: string }): ClusterTarget {
  const config = loadKubeconfig(options.context, options.kubeconfig);
  const context = config.getContextObject(config.getCurrentContext());
  // As in kubectl, an empty name is none. The API server would take it for every namespace.
  const namespace = options.namespace || context?.namespace || "default";
  const runtime = systemRuntime(silentLogger);
  const api = new ApiClient(config, runtime.clock);
  return { config, api, cluster: new KubernetesCluster(api, runtime), namespace, runtime };
}

/** Turns the cluster's refusal into an error for the user. */
export function explain(error: unknown): never {
  throw error instanceof ClusterError ? new UsherError("ClusterRefused", error.message) : error;
}

export function noNetwork(namespace: string): UsherError {
  return new UsherError("NotFound", `namespace '${namespace}' holds no network; name one with -n`);
}

const API_VERSION = "authentication.k8s.io/v1";

/** Who the cluster takes the user for. If it will not say, the kubeconfig's own name for them. */
export async function userOf({ api, config }: ClusterTarget): Promise<string> {
  const review = await api
    .call<{ status?: { userInfo?: { username?: string } } }>({
      method: "POST",
      path: `/apis/${API_VERSION}/selfsubjectreviews`,
      body: { apiVersion: API_VERSION, kind: "SelfSubjectReview" },
    })
    .catch(() => undefined);
  return review?.status?.userInfo?.username ?? config.getCurrentUser()?.name ?? "unknown";
}
