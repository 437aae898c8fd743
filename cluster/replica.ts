import type { Registry } from "prom-client";
import type { Address } from "../model/address.ts";
import type { Runtime } from "../runtime/index.ts";
import { Election, type Term } from "./election.ts";
import { serveHealth } from "./health.ts";
import { ApiClient } from "./kubernetes/api-client.ts";
import { KubernetesCluster } from "./kubernetes/driver.ts";
import { loadKubeconfig } from "./kubernetes/kubeconfig.ts";
import { kubernetesLease } from "./kubernetes/lease.ts";
import { type LeaseName, replicaMetrics } from "./replica-metrics.ts";

export interface ReplicaOptions {
  runtime: Runtime;
  systemNamespace: string;
  /** The name of this replica's pod. */
  identity: string;
  healthListen: Address;
  /** Resolves when the process is told to stop. */
  stopping: Promise<void>;
}

export interface Leadership extends Term {
  /** Refuses every call once the term has ended, and cuts those that are under way. */
  cluster: KubernetesCluster;
  /** Adds to /metrics for the rest of the term. */
  expose(registry: Registry): void;
}

/** Runs one replica of a service: it answers probes all along, and works only while it leads. */
export async function runReplica(
  leaseName: LeaseName,
  { runtime, systemNamespace, identity, healthListen, stopping }: ReplicaOptions,
  lead: (leadership: Leadership) => Promise<void>,
): Promise<void> {
  const kubeconfig = loadKubeconfig();
  const exposed = new Set<Registry>();
  const serveTerm = async (term: Term) => {
    const api = new ApiClient(kubeconfig, runtime.clock);
    const cluster = new KubernetesCluster(api, runtime);
    try {
      void term.ended.then(() => api.close());
      await lead({ ...term, cluster, expose: (registry) => exposed.add(registry) });
    } finally {
      exposed.clear();
    }
  };

  const leaseApi = new ApiClient(kubeconfig, runtime.clock);
  const lease = kubernetesLease(leaseApi, systemNamespace, leaseName);
  const election = new Election(lease, identity, serveTerm, runtime);
  const own = replicaMetrics([leaseName], () => election.isLeader);
  const stopHealth = await serveHealth(healthListen, {
    // It stays ready through an API outage, or the Service would drop a leader that still serves.
    isReady: () => election.joined,
    registries: () => [own, ...exposed],
  });
  runtime.log.info({ lease: leaseName, identity }, "standing by");
  void stopping.then(() => election.resign());
  try {
    await election.run();
  } finally {
    leaseApi.close();
    stopHealth();
  }
}
