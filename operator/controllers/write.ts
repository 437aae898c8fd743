import { type Cluster, ClusterError } from "../../cluster/cluster.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { hasExited } from "../../model/resources/pod.ts";
import { type Random, randomSecret } from "../../runtime/random.ts";
import type { Action } from "../decide/plan.ts";
import { forwardingSecret } from "../render/objects.ts";

/** Resolves to the object as it now is, or to undefined if it is gone. */
export async function write(
  action: Action,
  cluster: Cluster,
  random: Random,
): Promise<Stored | undefined> {
  if (action.unlessRunning && "object" in action)
    await checkStopped(cluster, action.object, action.unlessRunning);
  switch (action.type) {
    case "create":
      return cluster.create(action.draft);
    case "storeSecret": {
      const { owner, generation, value = randomSecret(random) } = action;
      return cluster.create(forwardingSecret(owner, generation, value));
    }
    case "patch":
      return cluster.patch(action.object, action.patch, action.options);
    case "setStatus":
      return cluster.setStatus(action.object, action.status);
    case "delete":
      return cluster.delete(action.object, action.options);
  }
}

async function checkStopped(cluster: Cluster, { metadata }: Stored, name: string): Promise<void> {
  const pod = await cluster.get("Pod", metadata.namespace, name);
  if (pod && !hasExited(pod)) throw new ClusterError("Conflict", `${name} is running`);
}
