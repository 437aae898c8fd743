// A network as the tree and the lines of change both tell it, with proxies and servers alike.
import { type PlayerCount, sumCounts } from "../../model/observations.ts";
import type { Changeover } from "../../model/resources/group.ts";
import type { ServerPhase } from "../../model/resources/server.ts";
import {
  type NetworkView,
  type ProxyView,
  TransferOutcome,
  type TransferView,
} from "../../model/view.ts";
import type { Wait } from "../../model/wait.ts";
import { plural } from "../../model/words.ts";

export interface Sighting {
  view: NetworkView;
  transfers: TransferView[];
}

export interface Member {
  name: string;
  phase: ServerPhase;
  stale: boolean;
  players: PlayerCount;
  slots?: number;
  doorClosed?: boolean;
  held?: boolean;
  allocation?: { name: string };
  deadlineMs?: number;
}

export interface Group {
  name: string;
  role: "proxy" | "server";
  changeover: Changeover | undefined;
  /** That of its transfers first, which says more than "waiting for the old proxies to empty". */
  waits: Wait[];
  players: PlayerCount;
  members: Member[];
}

/** A server keeps its claim to the last, although the allocation is over in these phases. */
const ENDED = new Set<ServerPhase>(["Draining", "Terminating", "Failed"]);

export function groupsOf({ proxyGroups, serverGroups }: NetworkView): Group[] {
  const proxies = proxyGroups.map(
    ({ name, changeover, wait, transferWait, proxies: members }): Group => ({
      name,
      role: "proxy",
      changeover,
      waits: [transferWait, wait].filter((each) => each !== undefined),
      players: sumCounts(members.filter(isCounted).map(({ players }) => players)),
      members: members.map((proxy) => ({ ...proxy, deadlineMs: proxy.drain?.deadlineMs })),
    }),
  );
  const servers = serverGroups.map(({ name, changeover, wait, servers: members }): Group => ({
    name,
    role: "server",
    changeover,
    waits: wait ? [wait] : [],
    players: sumCounts(members.filter(takesPlayers).map(({ players }) => players)),
    members: members.map((server) => ({
      ...server,
      doorClosed: server.door === "Closed",
      allocation: ENDED.has(server.phase) ? undefined : server.allocation,
    })),
  }));
  return [...proxies.toSorted(byName), ...servers.toSorted(byName)];
}

/** A proxy that is stopping goes silent, and would make the total unknown at the end of each roll. */
function isCounted({ hasServed, phase, players }: ProxyView): boolean {
  return hasServed && !(phase === "Terminating" && players === "unknown");
}

export function takesPlayers({ phase }: Pick<Member, "phase">): boolean {
  return phase === "Ready" || phase === "Retiring" || phase === "Draining";
}

const collator = new Intl.Collator("en", { numeric: true });

export function byName(a: { name: string }, b: { name: string }): number {
  return collator.compare(a.name, b.name);
}

export function playersText(count: PlayerCount): string {
  return count === "unknown" ? "players unknown" : plural(count, "player");
}

/** Such as "3 under way, 12 landed", and empty if there are none. */
export function tallyTransfers(transfers: TransferView[]): string {
  return tally(
    transfers.map(({ outcome }) => outcome ?? "under way"),
    ["under way", ...TransferOutcome.options],
  );
}

export function tally(words: string[], order: readonly string[]): string {
  return order
    .map((word) => ({ word, count: words.filter((each) => each === word).length }))
    .filter(({ count }) => count > 0)
    .map(({ word, count }) => `${count} ${word}`)
    .join(", ");
}
