// What the stories share. They run at once, so each has names of its own for its players and groups.
import type { Witness } from "../../../local/practice/witness.ts";
import type { Disconnect } from "../../../model/api/disconnects.ts";
import { IS_VELOCITY } from "../../support/e2e.ts";
import type { LiveNetwork } from "../../support/live-network.ts";
import type { Shape } from "../../support/network-shape.ts";
import { pluginJar, withFiles } from "../../support/test-plugins.ts";
import { until } from "../../support/until.ts";

/** For a suite or a test that must not overlap with its neighbours. */
export const ALONE = { concurrent: false };

/** The server that the login plugin keeps its guests on. A world's name is known beforehand. */
export const AUTH = { type: "Persistent", replicas: 1, storage: { size: "1Gi" } };

/** How a player joins a group of `byHostname`. */
export function at(group: string) {
  return { hostname: `${group}.test` };
}

/** Groups that each have a hostname. Their players fall back to `hub`. */
export function byHostname(groups: Record<string, object>): Record<string, object> {
  return routed(groups, () => "hub");
}

/** As `byHostname`, but with nowhere else for their players to go. */
export function withNoFallback(groups: Record<string, object>): Record<string, object> {
  return routed(groups, (name) => name);
}

function routed(groups: Record<string, object>, fallbackOf: (group: string) => string) {
  const entries = Object.entries(groups).map(([name, spec]) => {
    const routing = { hostnames: [at(name).hostname], fallbackGroups: [fallbackOf(name)] };
    return [name, { ...spec, routing }];
  });
  return Object.fromEntries(entries);
}

/** The practice proxy loads none. */
export function withPlugins(
  mains: ("Gate" | "Hold" | "LibreLogin" | "Limbo")[],
  shape: Shape,
): Shape {
  if (!IS_VELOCITY) return shape;
  const jarOf = (main: string) => pluginJar(main.toLowerCase(), `${main}.java`);
  return withFiles(Object.fromEntries(mains.map((m) => [`plugins/${m}.jar`, jarOf(m)])), shape);
}

/**
 * What Usher lists for these players, once it has caught up with them. It rejects unless the list
 * has one entry for each disconnect that they saw.
 */
export async function countOf(network: LiveNetwork, ...players: Witness[]): Promise<Disconnect[]> {
  const names = new Set(players.map(({ name }) => name));
  const seen = players.flatMap(({ name, disconnects }) => disconnects.map(() => name)).toSorted();
  const listed = () => network.disconnects().disconnects.filter(({ player }) => names.has(player));
  const isOnline = (name: string) => players.some((each) => each.name === name && each.server);
  // An agent tells how a connection ended in the same message that takes it off the roster.
  const hasLeft = () => network.players().every(({ name }) => !names.has(name) || isOnline(name));
  await until(
    `Usher to count [${seen.join(", ")}]`,
    () => hasLeft() && listed().length >= seen.length,
  );

  const counted = listed().map(({ player }) => player);
  if (counted.toSorted().join() === seen.join()) return listed();
  throw new Error(
    `[${seen.join(", ")}] were disconnected; Usher lists ${JSON.stringify(listed())}`,
  );
}

/** The ledger's entries for a player, once none is under way. */
export function transfersOf(network: LiveNetwork, { name }: Witness) {
  return until(`the transfer of ${name} to have an outcome`, () => {
    const theirs = network.transfers().filter(({ player }) => player === name);
    return theirs.length > 0 && theirs.every(({ outcome }) => outcome) ? theirs : undefined;
  });
}

export function joinAll(network: LiveNetwork, prefix: string, count: number, options = {}) {
  const names = Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`);
  return Promise.all(names.map((name) => network.join(name, options)));
}
