// May this player join that server? The routing table and every kind of move go by this answer.
import type { ServerTopology } from "../../model/link/topology.ts";
import type { NetworkState } from "../roster/state.ts";

/** Best first. Guest: only because an allocation lists them. Asleep: a world that is not up. */
const VERDICTS = ["open", "guest", "full", "asleep", "closed"] as const;
export type Verdict = (typeof VERDICTS)[number];

export function verdictOn(
  { phase, door, guestsOnly, allocation, world }: ServerTopology,
  { isGuest = false, freeSeats = Infinity, isReachable = true } = {},
): Verdict {
  // A world's door and guest list count once it is up, since an admin's send adds a guest.
  if (phase !== "Ready" || !isReachable)
    return world && (allocation ?? !guestsOnly) ? "asleep" : "closed";
  const isOpen = door === "Open" && !guestsOnly;
  if (!isOpen && !isGuest) return "closed";
  if (freeSeats <= 0) return "full";
  return isOpen ? "open" : "guest";
}

export function mayJoin(verdict: Verdict): boolean {
  return verdict === "open" || verdict === "guest";
}

export function isGuestOf({ allocation }: ServerTopology, uuid: string | undefined): boolean {
  return uuid !== undefined && allocation?.guests.includes(uuid) === true;
}

/** During a secret rotation, a proxy reaches only the servers that share its secret. */
export function isReachableBy(uuid: string, server: ServerTopology, state: NetworkState): boolean {
  const proxy = state.proxies.get(state.roster.newest(uuid)?.proxy ?? "");
  return (proxy?.topology?.generation ?? server.generation) === server.generation;
}

/** The best that any of these servers has for a player now. */
export function verdictFor(
  uuid: string,
  servers: ServerTopology[],
  state: NetworkState,
  nowMs: number,
): Verdict {
  const verdicts = servers.map((server) =>
    verdictOn(server, {
      isGuest: isGuestOf(server, uuid),
      isReachable: isReachableBy(uuid, server, state),
      freeSeats: state.freeSeats(server.name, nowMs),
    }),
  );
  return VERDICTS.find((verdict) => verdicts.includes(verdict)) ?? "closed";
}
