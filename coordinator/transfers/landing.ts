// Decides whether a group's transfers have somewhere to land.
import type { Hello } from "../../agent-protocol/messages.ts";
import type { ProxyGroupTopology } from "../../model/topology.ts";
import { blocked, type Wait } from "../../model/wait.ts";

/** Allows for a login that takes longer to reach the proxy than the one after it. */
const WINDOW_MARGIN_MS = 500;

/** A proxy in the group's Service. The front end picks among them, so all must be fit. */
export interface Receiver {
  name: string;
  ready: boolean;
  hello?: Hello;
  tableAppliedAtMs?: number;
  tableVersion: number;
}

export interface Landing {
  /** The least time between two logins from one address. 0 if no receiver limits them. */
  windowMs: number;
  opensAtMs: number;
  /** The oldest table that a receiver routes by. */
  tableVersion: number;
}

export function findLanding(
  group: ProxyGroupTopology,
  receivers: Receiver[],
  cookieKeyStored: boolean,
): Landing | Wait {
  if (group.expose === "HostPort" && !group.transfer?.address) {
    return blocked(
      "NeedsAddress",
      "with HostPort, set update.transfer.address to a name that leads to every proxy",
    );
  }
  if (!receivers.some(({ ready }) => ready)) {
    return blocked("NoTarget", "no other proxy of the group is Ready");
  }
  let limitMs = 0;
  let lastAppliedAtMs = -Infinity;
  for (const { name, hello, tableAppliedAtMs } of receivers) {
    if (!hello || tableAppliedAtMs === undefined) {
      return blocked("NoTarget", `${name} is in the Service, and its agent is not heard`);
    }
    if (!hello.acceptsTransfers) {
      return blocked("NoTarget", `${name} is in the Service, and does not accept transfers`);
    }
    limitMs = Math.max(limitMs, hello.loginRateLimitMs);
    lastAppliedAtMs = Math.max(lastAppliedAtMs, tableAppliedAtMs);
  }
  if (!cookieKeyStored) return blocked("NoTarget", "the operator has not stored the cookie key");
  const windowMs = limitMs > 0 ? limitMs + WINDOW_MARGIN_MS : 0;
  // A login from before a receiver was heard is unknown here, and may still hold a window.
  const opensAtMs = lastAppliedAtMs + windowMs;
  return {
    windowMs,
    opensAtMs,
    tableVersion: Math.min(...receivers.map(({ tableVersion }) => tableVersion)),
  };
}
