import { type OperatorReplicaOptions, runOperator } from "../../operator/service.ts";
import { keepHeapSmall } from "../../runtime/heap.ts";
import { type ReplicaProcess, replicaProcess } from "./replica-process.ts";

export type OperatorFlags = Omit<OperatorReplicaOptions, keyof ReplicaProcess>;

export function operator(flags: OperatorFlags): Promise<void> {
  keepHeapSmall("operator");
  return runOperator({ ...flags, ...replicaProcess() });
}
