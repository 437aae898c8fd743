// Decides whether a player on a leaving proxy may be transferred at all.
import type { StayReason } from "../../model/link/observations.ts";
import type { TransferPolicy } from "../../model/resources/proxy-group.ts";
import type { ServerTopology } from "../../model/link/topology.ts";
import type { Standing } from "../roster/connections.ts";
import { whyNotTransferable } from "../roster/lookup.ts";

export function whyNotForced(
  player: Standing,
  server: ServerTopology | undefined,
  policy: TransferPolicy | undefined,
): StayReason | undefined {
  if (!policy) return "TransfersOff";
  const unfit = whyNotTransferable(player);
  if (unfit) return unfit;
  if (!player.server || player.connectingTo || server?.phase === "Draining")
    return "BetweenServers";
  // The door of a server that Usher does not run is unknown, which counts as closed.
  if (server?.door !== "Open") return "DoorClosed";
  if (server.phase !== "Ready" && server.phase !== "Retiring") return "BetweenServers";
  if (server.allocation) return "Allocated";
  if (policy.forceGroups && !policy.forceGroups.includes(server.group)) return "GroupNotForced";
  return undefined;
}
