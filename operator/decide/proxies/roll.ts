// Decides which proxies of a group to start and which to drain. A roll is blue/green.
import { compareCounts, type PlayerCount } from "../../../model/link/observations.ts";
import type { LeaveReason } from "../../../model/resources/server.ts";

/** A proxy that is not leaving. */
export interface Proxy {
  up: boolean;
  stale: boolean;
  hasServed: boolean;
  players: PlayerCount;
  unschedulable: boolean;
  /** Why it must go whether or not the group rolls. */
  unwanted: LeaveReason | undefined;
  /** Its node is departing, and it has waited as long as it may for a replacement. */
  overdue: boolean;
}

export interface ProxyRoll<T> {
  create: number;
  drain: Map<T, LeaveReason>;
}

export function rollProxies<T extends Proxy>(
  proxies: T[],
  replicas: number,
  mayRoll: boolean,
): ProxyRoll<T> {
  const drain = new Map<T, LeaveReason>();
  const wanted = proxies.filter(({ unwanted }) => !unwanted);
  const current = wanted.filter(({ stale }) => !stale);
  const stale = wanted.filter((proxy) => proxy.stale);

  // An unwanted proxy still serves better than none does.
  const serving = wanted.filter(({ up }) => up).length;
  const departing = proxies.filter(({ unwanted, up }) => unwanted === "NodeDeparting" && up);
  const replaced = leastUsed(departing).slice(
    0,
    Math.max(0, serving + departing.length - replicas),
  );
  for (const proxy of proxies) {
    const mayGo = departing.includes(proxy)
      ? replaced.includes(proxy) || proxy.overdue
      : serving > 0;
    if (proxy.unwanted && (mayGo || !proxy.up)) drain.set(proxy, proxy.unwanted);
  }

  // Only new pods are surplus. The old ones all go when the new set is Ready, however large it is.
  for (const proxy of leastUsed(current).slice(0, Math.max(0, current.length - replicas))) {
    drain.set(proxy, "Surplus");
  }
  if (!mayRoll) return { create: Math.max(0, replicas - wanted.length), drain };

  const newSetServes = current.filter(({ up }) => up).length >= replicas;
  for (const proxy of stale) {
    const servesNobody = !proxy.up && (!proxy.hasServed || proxy.players === 0);
    if (newSetServes || servesNobody) drain.set(proxy, "Roll");
  }
  return { create: Math.max(0, replicas - current.length), drain };
}

/**
 * A stale proxy that may make room for a new one that fits on no node, as happens with HostPort. It
 * must be empty, and another must keep the group joinable.
 */
export function makeRoom<T extends Proxy>(proxies: T[]): T | undefined {
  const serving = proxies.filter(({ up, unwanted }) => up && !unwanted);
  if (serving.length < 2 || !proxies.some(({ stale, unschedulable }) => unschedulable && !stale))
    return undefined;
  return serving.find(({ stale, players }) => stale && players === 0);
}

function leastUsed<T extends Proxy>(proxies: T[]): T[] {
  return proxies.toSorted(
    (a, b) => Number(a.up) - Number(b.up) || compareCounts(a.players, b.players),
  );
}
