// Decides whether a group's transfers have somewhere to land, and from when.
import { Admission } from "../../agent-protocol/messages.ts";
import { needsAddress, type ProxyGroupTopology } from "../../model/link/topology.ts";
import { blocked, type Wait } from "../../model/api/wait.ts";
import type { Proxy } from "../sessions/proxy.ts";

/** Allows for a login that takes longer to reach the proxy than the one after it. */
const WINDOW_MARGIN_MS = 500;

export interface Landing {
  /** The least time between two logins from one address. 0 if a transfer meets no limit. */
  windowMs: number;
  /** Each transfer must be announced to the receivers first. */
  announced: boolean;
  opensAtMs: number;
  /** The leaving proxy that logins last reached after it had left the Service. */
  stillRoutedTo: string | undefined;
  /** The oldest table that a receiver routes by. */
  tableVersion: number;
  /** Of the receivers' forwarding secret. */
  generation: number;
  /** Of the newest receiver. */
  podHash: string | undefined;
}

/** The front end picks among the proxies in the Service, so every one of them must be fit. */
export function findLanding(
  group: ProxyGroupTopology,
  proxies: Proxy[],
  cookieKeyStored: boolean,
): Landing | Wait {
  if (needsAddress(group)) {
    return blocked(
      "NeedsAddress",
      "with HostPort, set update.transfer.address to a name that leads to every proxy",
    );
  }
  const receivers = proxies.filter(({ topology }) => topology?.inService);
  const generation = receivers.find(
    ({ topology, isStopping }) => topology?.phase === "Ready" && !isStopping,
  )?.topology?.generation;
  if (generation === undefined) return blocked("NoTarget", "no other proxy of the group is Ready");

  let limitMs = 0;
  let announced = true;
  let lastAppliedAtMs = -Infinity;
  let tableVersion = Infinity;
  for (const { name, heard, tableAppliedAtMs, topology } of receivers) {
    if (!heard?.hello || tableAppliedAtMs === undefined)
      return unfit(name, "its agent is not heard");
    if (!heard.hello.acceptsTransfers) return unfit(name, "does not accept transfers");
    if (topology?.generation !== generation)
      return unfit(name, "has another forwarding secret than the rest");
    limitMs = Math.max(limitMs, heard.hello.loginRateLimitMs);
    announced &&= heard.hello.admission === Admission.ADMISSION_ANNOUNCED;
    lastAppliedAtMs = Math.max(lastAppliedAtMs, tableAppliedAtMs);
    tableVersion = Math.min(tableVersion, heard.applied.tableVersion);
  }
  if (!cookieKeyStored) return blocked("NoTarget", "the operator has not stored the cookie key");

  const windowMs = announced ? 0 : windowFor(limitMs);
  // A transfer can bounce off any proxy that the front end still uses, and not only off its own.
  const leaving = proxies.filter((proxy) => proxy.isLeaving && proxy.topology?.hasServed);
  const settleMs = (group.transfer?.settleSeconds ?? 0) * 1000;
  // A login from before a receiver was heard is unknown here, and may still hold a window.
  const opensAtMs = Math.max(
    lastAppliedAtMs + windowMs,
    // The front end is as slow to learn of a new proxy as to forget an old one.
    Math.min(...receivers.map(({ inServiceSinceMs }) => inServiceSinceMs)) + settleMs,

    ...leaving.map((proxy) => proxy.settledAtMs(settleMs)),
  );
  const stillRoutedTo = leaving.find(
    ({ lastLoginAtMs }) => lastLoginAtMs + settleMs === opensAtMs,
  )?.name;
  const podHash = receivers.at(-1)?.topology?.podHash;
  return { windowMs, announced, opensAtMs, stillRoutedTo, tableVersion, generation, podHash };
}

export function windowFor(loginRateLimitMs: number): number {
  return loginRateLimitMs > 0 ? loginRateLimitMs + WINDOW_MARGIN_MS : 0;
}

function unfit(receiver: string, problem: string): Wait {
  return blocked("NoTarget", `${receiver} is in the Service, and ${problem}`);
}
