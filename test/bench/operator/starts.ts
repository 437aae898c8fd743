// The two ways to get many pods Ready. Both are one write, timed until the owner's status says so.
import { setTimeout as sleep } from "node:timers/promises";
import type { Pod } from "../../../model/resources/core.ts";
import type { Installation } from "../../support/control-plane/installation.ts";
import { LIGHT } from "../../support/control-plane/light-server.ts";
import { documentsOf } from "../../support/network-shape.ts";

export const ARENA = "arena";
const LOOK_MS = 50;
const PATIENCE_MS = 300_000;

let deploymentsMade = 0;

/** Resolves to the seconds until every server is Ready, and known to the proxy. */
export function startGroup(usher: Installation, namespace: string, replicas: number) {
  const group = documentsOf({ servers: { [ARENA]: { env: [LIGHT], replicas } } }).at(-1)!;
  const path = `/apis/usher.cloud/v1alpha1/namespaces/${namespace}/servergroups`;
  return secondsUntilReady(usher, path, group, replicas);
}

/** Resolves to the seconds until every copy of the pod is Ready, where Usher does not watch. */
export async function startDeployment(usher: Installation, like: Pod, replicas: number) {
  const namespace = `deployment-${++deploymentsMade}`;
  await usher.plane.createNamespace(namespace);
  const start = (name: string, size: number) => {
    const template = {
      metadata: { labels: { ...like.metadata.labels, app: name } },
      spec: { ...like.spec, nodeName: undefined, restartPolicy: "Always" },
    };
    const spec = { replicas: size, selector: { matchLabels: { app: name } }, template };
    const path = `/apis/apps/v1/namespaces/${namespace}/deployments`;
    return secondsUntilReady(usher, path, { metadata: { name }, spec }, size);
  };
  // The controllers may have only just started.
  await start("first", 1);
  return start(ARENA, replicas);
}

async function secondsUntilReady(
  { cluster: { api } }: Installation,
  collection: string,
  body: { metadata: { name: string }; spec?: object },
  replicas: number,
): Promise<number> {
  const path = `${collection}/${body.metadata.name}`;
  const beganMs = performance.now();
  await api.call({ method: "POST", path: collection, body });
  while (performance.now() < beganMs + PATIENCE_MS) {
    const { status } = await api.call<{ status?: { readyReplicas?: number } }>({
      method: "GET",
      path,
    });
    if (status?.readyReplicas === replicas) return (performance.now() - beganMs) / 1000;
    await sleep(LOOK_MS);
  }
  throw new Error(`${path} did not get ${replicas} replicas Ready`);
}
