import { ClusterError } from "../cluster/cluster.ts";
import { EventRecorder } from "../cluster/events.ts";
import { ApiClient } from "../cluster/kubernetes/api-client.ts";
import { KubernetesCluster } from "../cluster/kubernetes/driver.ts";
import { loadKubeconfig } from "../cluster/kubernetes/kubeconfig.ts";
import { isPlayerVerb, type Verb } from "../model/command.ts";
import { UsherError } from "../model/errors.ts";
import type { Stored } from "../model/resources/meta.ts";
import { executeCommand } from "../operator/commands/execute.ts";
import { write } from "../operator/controllers/write.ts";
import type { Snapshot } from "../operator/decide/snapshot.ts";
import { systemRuntime } from "../runtime/index.ts";
import { silentLogger } from "../runtime/logger.ts";
import type { Connection, TargetOptions } from "./connection.ts";

/** What no command looks at. */
const UNREAD = {
  configMaps: new Map(),
  services: new Map(),
  budgets: new Map(),
  policies: new Map(),
  lastCounts: new Map(),
  departingNodes: new Set<string>(),
  installation: undefined,
  seen: undefined,
} satisfies Partial<Snapshot>;

/**
 * To a network on Kubernetes. A command runs the operator's own handler here, and is written with
 * the user's own rights, so the cluster's RBAC and audit log see who asked.
 */
export function connectToCluster(options: TargetOptions): Connection {
  const config = loadKubeconfig(options.context);
  const context = config.getContextObject(config.getCurrentContext());
  const namespace = options.namespace ?? context?.namespace ?? "default";
  const runtime = systemRuntime(silentLogger);
  const cluster = new KubernetesCluster(new ApiClient(config, runtime.clock), runtime);
  const events = new EventRecorder(cluster, runtime);

  async function read({ verb }: Verb): Promise<Snapshot> {
    const [networks, proxyGroups, serverGroups, servers, pods, secrets] = await Promise.all([
      cluster.list("Network", namespace),
      cluster.list("ProxyGroup", namespace),
      cluster.list("ServerGroup", namespace),
      cluster.list("Server", namespace),
      cluster.list("Pod", namespace),
      // Nobody should need the right to read Secrets in order to close a door.
      verb === "rotateSecret" ? cluster.list("Secret", namespace) : [],
    ]);
    if (networks.length === 0) {
      throw new UsherError(
        "NotFound",
        `namespace '${namespace}' holds no network; name one with -n`,
      );
    }
    const stored = {
      namespace,
      networks,
      proxyGroups,
      serverGroups,
      servers,
      pods: byName(pods),
      secrets: byName(secrets),
    };
    return { ...UNREAD, ...stored };
  }

  const needsCoordinator = () =>
    Promise.reject(
      new UsherError(
        "NotSupported",
        "this version cannot ask a cluster's coordinator; get servers, servergroups and proxygroups do work",
      ),
    );
  return {
    apply: () => Promise.reject(new UsherError("NotSupported", "on Kubernetes, use kubectl apply")),
    list: (kind) => cluster.list(kind, namespace).catch(explain),
    view: needsCoordinator,
    players: needsCoordinator,
    transfers: needsCoordinator,
    execute: (action) =>
      isPlayerVerb(action)
        ? needsCoordinator()
        : executeCommand(
            { namespace, actor: context?.user ?? "unknown", action },
            {
              clock: runtime.clock,
              read: () => read(action),
              async perform(decided) {
                await write(decided, cluster, runtime.random);
                if (decided.notice) events.record(decided.notice);
              },
            },
          ).catch(explain),
  };
}

function byName<T extends Stored>(objects: T[]): Map<string, T> {
  return new Map(objects.map((object) => [object.metadata.name, object]));
}

function explain(error: unknown): never {
  throw error instanceof ClusterError ? new UsherError("ClusterRefused", error.message) : error;
}
