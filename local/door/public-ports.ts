// Which ports one machine opens for its proxy groups, and where each leads.
import { UsherError } from "../../model/errors.ts";
import { GAME_PORT, GAME_PORT_NAME } from "../../model/resources/pod.ts";
import { describePort, type Port } from "./listeners.ts";
import type { NamedProxyGroup } from "./proxy-ports.ts";

/** Port 0 stands for any free one. */
export interface PublicPort extends Port {
  group: string;
  /** Of an extra port, or else GAME_PORT_NAME. */
  name: string;
}

export interface FirstGroup {
  name: string | undefined;
  /** From `--port`, in place of its own. */
  port: number | undefined;
}

export function isForPlayers({ name }: PublicPort): boolean {
  return name === GAME_PORT_NAME;
}

function keyOf(wanted: PublicPort): string {
  return wanted.port === 0 ? `any port for ${wanted.group}` : describePort(wanted);
}

/** What the admin changes to get another port. */
export function settingOf(wanted: PublicPort, first: FirstGroup): string {
  if (!isForPlayers(wanted)) return `expose.extraPorts of ${wanted.group}`;
  const isFlagged = wanted.group === first.name && first.port !== undefined;
  if (isFlagged) return "--port";
  return `${wanted.group === first.name ? "--port or " : ""}expose.port of ${wanted.group}`;
}

/** In a cluster each group has an address of its own, so a valid manifest may name a port twice. */
export function publicPortsOf(groups: NamedProxyGroup[], first: FirstGroup) {
  const forPlayers = groups.map(({ metadata: { name: group }, spec: { expose } }): PublicPort => {
    const port = group === first.name ? (first.port ?? expose.port ?? GAME_PORT) : expose.port;
    return { group, name: GAME_PORT_NAME, protocol: "TCP", port: port ?? 0 };
  });
  const extra = groups.flatMap(({ metadata, spec }) =>
    (spec.expose.extraPorts ?? []).map((port) => ({ ...port, group: metadata.name })),
  );
  const ports = new Map<string, PublicPort>();
  const clashes: { loser: PublicPort; owner: PublicPort }[] = [];
  for (const wanted of [...forPlayers, ...extra]) {
    const owner = ports.get(keyOf(wanted));
    if (owner) clashes.push({ loser: wanted, owner });
    else ports.set(keyOf(wanted), wanted);
  }
  return { ports: [...ports.values()], clashes };
}

export function portTaken(wanted: PublicPort, by: string, first: FirstGroup): UsherError {
  return new UsherError(
    "CannotStart",
    `port ${wanted.port} is already in use by ${by}; choose another with ${settingOf(wanted, first)}`,
  );
}
