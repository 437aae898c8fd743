// Reads a cluster through its API server, and only reads.
import type { KubernetesCluster } from "../../cluster/kubernetes/driver.ts";
import { messageOf, UsherError } from "../../model/errors.ts";
import type { Document } from "../../model/manifest/documents.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { snapshotFrom } from "../../operator/decide/snapshot.ts";
import { connectToCluster } from "../connection/cluster/connect.ts";
import { openCluster } from "../connection/cluster/target.ts";
import type { TargetOptions } from "../connection/connection.ts";
import {
  check,
  found,
  type Outcome,
  type Reading,
  type Section,
  Unread,
  unread,
} from "./finding.ts";
import { judgeInstallation } from "./installation.ts";
import { byNamespace, type NetworkFacts, withManifest } from "./network-facts.ts";
import { judgeNetwork } from "./network.ts";
import { readInstallation } from "./read-installation.ts";
import { referencesIn } from "./sources.ts";

/** With one of these, the question never got as far as the coordinator's silence. */
const NOT_ASKED = ["NotSupported", "NotFound", "Forbidden", "Unauthenticated"];

export async function examineCluster(
  target: TargetOptions,
  manifest: Document[],
): Promise<Section[]> {
  let reached;
  try {
    reached = await reach(target);
  } catch (error) {
    if (error instanceof UsherError && error.code === "BadRequest") throw error;
    return withoutCluster(messageOf(error), target, manifest);
  }
  const { cluster, usual } = reached;
  const sections: Section[] = [];
  for (const [namespace, documents] of byNamespace(manifest, usual)) {
    const [installation, facts] = await Promise.all([
      readInstallation(cluster, namespace).then(judgeInstallation),
      readNetwork(cluster, namespace, documents),
    ]);
    const isUnattended = installation
      .flatMap(({ findings }) => findings)
      .some(({ code, subject }) => subject === "operator" || code === "NamespaceNotWatched");
    const noStatus = isUnattended ? new Unread("no operator keeps the statuses") : undefined;
    const coordinator = check("coordinator answers", [
      await askCoordinator({ ...target, namespace }),
    ]);
    sections.push(
      { title: "Cluster", checks: [check("API server", []), ...installation, coordinator] },
      {
        title: `Network in ${namespace}`,
        checks:
          facts instanceof Unread
            ? [check("network", [facts])]
            : judgeNetwork({ ...facts, noStatus: facts.noStatus ?? noStatus }),
      },
    );
  }
  return sections;
}

async function reach(target: TargetOptions) {
  const { cluster, namespace } = openCluster(target);
  // Every user who is signed in may read this, and nobody else.
  await cluster.api.call({ method: "GET", path: "/api" });
  return { cluster, usual: namespace };
}

function withoutCluster(problem: string, target: TargetOptions, manifest: Document[]): Section[] {
  const fix =
    "set KUBECONFIG or --context to a cluster that answers, or check this machine with --state-dir";
  const away = new Unread("the cluster was not reached");
  const checks = [
    check("API server", [found("ClusterUnreachable", "cluster", problem, fix)]),
    check("installation", [away]),
  ];
  const networks = byNamespace(manifest, target.namespace ?? "default").map(
    ([namespace, documents]) => {
      if (documents.length === 0) return { title: "Network", checks: [check("network", [away])] };
      const snapshot = snapshotFrom(namespace, withManifest([], documents, namespace, Date.now()));
      return {
        title: `Network in ${namespace}`,
        checks: judgeNetwork({
          snapshot,
          place: "manifest",
          unreadSources: new Map(),
          noStatus: away,
        }),
      };
    },
  );
  return [{ title: "Cluster", checks }, ...networks];
}

async function readNetwork(
  cluster: KubernetesCluster,
  namespace: string,
  documents: Document[],
): Promise<Reading<NetworkFacts>> {
  const kinds = ["Network", "ProxyGroup", "ServerGroup"] as const;
  const lists = await Promise.all(kinds.map((kind) => cluster.list(kind, namespace))).catch(unread);
  if (lists instanceof Unread && !documents.some(({ kind }) => kind === "Network")) return lists;
  const stored: Stored[] = lists instanceof Unread ? [] : lists.flat();
  const objects = withManifest(stored, documents, namespace, Date.now());
  const snapshot = snapshotFrom(namespace, objects);

  // By name, so that no Secret is read that the network does not use.
  const wanted = new Map(
    [
      ...referencesIn(snapshot),
      ...snapshot.proxyGroups.map(({ metadata: { name } }) => ({ kind: "Service" as const, name })),
    ].map((one) => [`${one.kind}/${one.name}`, one]),
  );
  for (const { kind, metadata } of documents) wanted.delete(`${kind}/${metadata.name}`);
  const unreadSources = new Map<string, Unread>();
  await Promise.all(
    [...wanted].map(async ([id, { kind, name }]) => {
      const object = await cluster.get(kind, namespace, name).catch(unread);
      if (object instanceof Unread) unreadSources.set(id, object);
      else if (object) objects.push(object);
    }),
  );
  const volumeClaims = await cluster.list("PersistentVolumeClaim", namespace).catch(unread);
  if (volumeClaims instanceof Unread) unreadSources.set("PersistentVolumeClaim", volumeClaims);
  else objects.push(...volumeClaims);
  const noStatus = documents.length > 0 ? new Unread("run doctor without -f for that") : undefined;
  return { snapshot: snapshotFrom(namespace, objects), place: "cluster", unreadSources, noStatus };
}

async function askCoordinator(target: TargetOptions): Promise<Outcome> {
  try {
    await connectToCluster(target).view();
    return undefined;
  } catch (error) {
    if (error instanceof UsherError && NOT_ASKED.includes(error.code)) return unread(error);
    const fix =
      "see that its pods run, and that the API server may reach them:\nkubectl get pods -A -l app.kubernetes.io/name=usher";
    return found("CoordinatorUnreachable", "coordinator", messageOf(error), fix);
  }
}
