import { formatAddress } from "../../model/address.ts";
import type { AllocationView } from "../../model/allocation.ts";
import type { ServerTopology } from "../../model/topology.ts";

/** Undefined unless the server holds an allocation that has not ended. */
export function allocationView({
  name: server,
  group,
  phase,
  address,
  allocation,
}: ServerTopology): AllocationView | undefined {
  const hasStarted = phase === "Ready" || phase === "Retiring";
  if (!allocation || !(hasStarted || phase === "Pending" || phase === "Starting")) return undefined;
  const { name, guests: players, labels } = allocation;
  const state = hasStarted ? "Allocated" : "Pending";
  return {
    name,
    state,
    group,
    server,
    address: address ? formatAddress(address) : null,
    players,
    labels,
  };
}
