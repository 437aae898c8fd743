import {
  type CoordinatorReplicaOptions,
  runCoordinator,
} from "../../coordinator/kubernetes/replica.ts";
import { livePage } from "../../panel/routes.ts";
import { keepHeapSmall } from "../../runtime/heap.ts";
import { type ReplicaProcess, replicaProcess } from "./replica-process.ts";

export type CoordinatorFlags = Omit<CoordinatorReplicaOptions, keyof ReplicaProcess>;

export function coordinator(flags: CoordinatorFlags): Promise<void> {
  keepHeapSmall();
  return runCoordinator({
    ...flags,
    ...replicaProcess(),
    serveMore: livePage({ trustsLoopback: false }),
  });
}
