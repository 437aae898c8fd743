import {
  type CoordinatorReplicaOptions,
  runCoordinator,
} from "../../coordinator/kubernetes/replica.ts";
import { type ReplicaProcess, replicaProcess } from "../replica-process.ts";

export type CoordinatorFlags = Omit<CoordinatorReplicaOptions, keyof ReplicaProcess>;

export function coordinator(flags: CoordinatorFlags): Promise<void> {
  return runCoordinator({ ...flags, ...replicaProcess() });
}
