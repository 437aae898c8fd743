import {
  type CoordinatorReplicaOptions,
  runCoordinator,
} from "../../coordinator/kubernetes/replica.ts";
import type { Address } from "../../model/address.ts";
import { servePanelApart } from "../../panel/apart.ts";
import { panel } from "../../panel/routes.ts";
import { keepHeapSmall } from "../../runtime/heap.ts";
import { type ReplicaProcess, replicaProcess } from "./replica-process.ts";

export interface CoordinatorFlags extends Omit<CoordinatorReplicaOptions, keyof ReplicaProcess> {
  panelListen?: Address;
}

export function coordinator({ panelListen, ...flags }: CoordinatorFlags): Promise<void> {
  const flagsFor = (namespace: string) => ` -n ${namespace}`;
  keepHeapSmall("coordinator");
  return runCoordinator({
    ...flags,
    ...replicaProcess(),
    // Not a flag, since it holds a password.
    historyUrl: process.env["USHER_HISTORY_URL"]?.trim(),
    serveMore: panel({ trustsLoopback: false, flagsFor }),
    serveApart: panelListen && ((host) => servePanelApart(host, panelListen, { flagsFor })),
  });
}
