// Who is in the scripted network. Both the generator and the subjects read it.

export interface Size {
  agents: number;
  players: number;
  servers: number;
  changesPerSecond: number;
  /** Half of them start, and half end. */
  serverChangesPerSecond: number;
}

export const FULL_SIZE: Size = {
  agents: 300,
  players: 250_000,
  servers: 5_000,
  changesPerSecond: 5_000,
  serverChangesPerSecond: 50,
};

/** The same network, with this share of everything. */
export function shareOf(size: Size, share: number): Size {
  const scaled = Object.entries(size).map(([key, count]) => [key, Math.round(count * share)]);
  return Object.fromEntries(scaled);
}

export const NAMESPACE = "bench";
export const OPERATOR_TOKEN = "operator";
/** Only the players who time a count go there. */
export const PROBE_SERVER = "probe-0";

const GROUPS = 20;

// As long as the names that the operator makes.
export const proxyName = (index: number) => `edge-${suffix(index)}`;
export const serverName = (index: number) => `${groupName(index)}-${suffix(index)}`;
export const groupName = (server: number) => `minigame${server % GROUPS}`;
export const uuidOf = (index: number) =>
  `${(Math.imul(index, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0")}-7c1e-4b6a-9d2f-5a0c3e8b1f47`;

/** The network is in the middle of a roll, so every second proxy is leaving. */
export const isLeaving = (proxy: number) => proxy % 2 === 0;

function suffix(index: number): string {
  return index.toString(36).padStart(5, "x");
}
