// Turns `try` and [forced-hosts] into the routing of groups.
import { cleanHostname } from "../../agent/hostname.ts";
import { isSameName } from "./matching.ts";
import type { Notes } from "./notes.ts";
import type { ProxySettings } from "./velocity-toml.ts";

export interface Routed {
  group: string;
  /** As [servers] has them. */
  names: string[];
  isEphemeral: boolean;
  hostnames: string[];
}

/** Gives each server its hostnames, and returns the proxy's fallbacks. */
export function route(
  { tryOrder, forcedHosts }: ProxySettings,
  servers: Routed[],
  notes: Notes,
): string[] {
  const named = (name: string) =>
    servers.filter(({ names }) => names.some((each) => isSameName(each, name)));
  for (const [host, names] of Object.entries(forcedHosts)) {
    const [first, ...others] = new Set(names.flatMap(named));
    const hostname = cleanHostname(host);
    if (!first || !hostname)
      notes.left(`the forced host ${host}, which leads to no imported server`);
    else if (!servers.some(({ hostnames }) => hostnames.includes(hostname)))
      first.hostnames.push(hostname);
    if (first && others.length > 0)
      notes.left(
        `all but ${first.group} of the forced host ${host}; when that has no room, a join follows try`,
      );
  }
  for (const name of tryOrder.filter((each) => named(each).length === 0))
    notes.left(`${name} in try, which is not an imported server`);
  const tried = [...new Set(tryOrder.flatMap(named))];
  const groups = (tried.length > 0 ? tried : servers.slice(0, 1)).map(({ group }) => group);
  if (tried.length === 0)
    notes.check(
      `try names no imported server, so players join ${groups[0]}; set routing.fallbackGroups`,
    );
  const [only, second] = servers.filter(({ group }) => groups.includes(group));
  if (only && !second && !only.isEphemeral) {
    notes
      .about(only.group)
      .check(
        "it is the only fallback, so its players have nowhere to wait while it restarts; a lobby that is imported with --ephemeral rolls with them online",
      );
  }
  return groups;
}
