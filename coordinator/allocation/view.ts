import { formatAddress } from "../../model/address.ts";
import type { AllocationView } from "../../model/api/allocation.ts";
import type { ServerTopology } from "../../model/link/topology.ts";

/** Undefined unless the server holds an allocation that has not ended. */
export function allocationView({
  name: server,
  group,
  phase,
  address,
  allocation,
  world,
  failure,
}: ServerTopology): AllocationView | undefined {
  const hasStarted = phase === "Ready" || phase === "Retiring";
  const isComing = world ? !world.ends && !failure : phase === "Pending" || phase === "Starting";
  if (!allocation || !(hasStarted || isComing)) return undefined;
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
