import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { packageJson } from "../runtime/package.ts";

export type LeaseName = "usher-operator" | "usher-coordinator";

// Node's own collectors cannot be stopped, so a process has one set of them.
let ofProcess: Registry | undefined;

/** What a process exports whether or not it leads. It is all that a standby exports. */
export function replicaMetrics(leases: LeaseName[], isLeader: () => boolean): Registry {
  if (!ofProcess) collectDefaultMetrics({ register: (ofProcess = new Registry()) });
  const registry = Registry.merge([ofProcess]);
  const leader: Gauge = new Gauge<string>({
    name: "usher_leader",
    help: "1 on the replica that holds the Lease, and 0 on a standby.",
    labelNames: ["lease"],
    registers: [registry],
    collect() {
      for (const lease of leases) leader.set({ lease }, Number(isLeader()));
    },
  });
  new Gauge({
    name: "usher_build_info",
    help: "Always 1. The label says which version runs.",
    labelNames: ["version"],
    registers: [registry],
  }).set({ version: packageJson().version }, 1);
  return registry;
}
