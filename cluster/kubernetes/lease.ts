import type { Lease, LeaseStore } from "../election.ts";
import type { ApiClient } from "./api-client.ts";
import { unlessMissing } from "./driver.ts";

const API_VERSION = "coordination.k8s.io/v1";
/** Short, so that a call that hangs leaves the leader time for another. */
const DEADLINE_MS = 2_500;

/** One Lease. It takes the verbs get, create and update. */
export function kubernetesLease(api: ApiClient, namespace: string, name: string): LeaseStore {
  const leases = `/apis/${API_VERSION}/namespaces/${namespace}/leases`;
  const path = `${leases}/${name}`;
  return {
    read: () =>
      api.call<Lease>({ method: "GET", path, deadlineMs: DEADLINE_MS }).catch(unlessMissing),
    write: (spec, before) =>
      api.call<Lease>({
        ...(before ? { method: "PUT", path } : { method: "POST", path: leases }),
        body: { apiVersion: API_VERSION, kind: "Lease", metadata: { name }, ...before, spec },
        deadlineMs: DEADLINE_MS,
      }),
  };
}
