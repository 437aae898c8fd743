import { hostname } from "node:os";
import type { ReplicaOptions } from "../../cluster/replica.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { createLogger } from "../../runtime/logger.ts";

export type ReplicaProcess = Pick<ReplicaOptions, "runtime" | "identity" | "stopping">;

/** What a service takes from the process that it runs in. */
export function replicaProcess(): ReplicaProcess {
  return {
    runtime: systemRuntime(createLogger()),
    // Two processes under one name would each take the other's Lease for their own.
    identity: process.env["POD_NAME"] || `${hostname()}-${process.pid}`,
    stopping: new Promise((resolve) => {
      for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => resolve());
    }),
  };
}
