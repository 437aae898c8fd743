import { deleteNamed } from "../cluster/deletion.ts";
import { isPlayerVerb } from "../model/command.ts";
import { parseManifest } from "../model/manifest/parse.ts";
import { applyToCluster } from "./cluster/apply.ts";
import { throughApiServer } from "./cluster/coordinator.ts";
import { previewInCluster } from "./cluster/preview.ts";
import { storeCommand } from "./cluster/stored-commands.ts";
import { explain, openCluster } from "./cluster/target.ts";
import type { Connection, TargetOptions } from "./connection.ts";
import { coordinatorClient } from "./coordinator-client.ts";

/** To a network on Kubernetes. */
export function connectToCluster(options: TargetOptions): Connection {
  const target = openCluster(options);
  const coordinator = coordinatorClient(throughApiServer(target), target.namespace);
  return {
    ...coordinator,
    namespace: target.namespace,
    inNamespace: (namespace) => connectToCluster({ ...options, namespace }),
    apply: (sources) => applyToCluster(target, parseManifest(sources)).catch(explain),
    preview: (sources) =>
      previewInCluster(target, coordinator, parseManifest(sources)).catch(explain),
    delete: (reference) => deleteNamed(target.cluster, target.namespace, reference).catch(explain),
    list: (kind) => target.cluster.list(kind, target.namespace).catch(explain),
    execute: (verb) =>
      isPlayerVerb(verb) ? coordinator.execute(verb) : storeCommand(target, verb),
  };
}
