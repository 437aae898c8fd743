import { isPlayerVerb } from "../model/command.ts";
import { UsherError } from "../model/errors.ts";
import { throughApiServer } from "./cluster/coordinator.ts";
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
    apply: () => Promise.reject(new UsherError("NotSupported", "on Kubernetes, use kubectl apply")),
    list: (kind) => target.cluster.list(kind, target.namespace).catch(explain),
    execute: (verb) =>
      isPlayerVerb(verb) ? coordinator.execute(verb) : storeCommand(target, verb),
  };
}
