// A network as the command line and the panel both tell it, with proxies and servers alike.
import type { DisconnectsView } from "../model/api/disconnects.ts";
import { type PlayerCount, sumCounts } from "../model/link/observations.ts";
import type { Changeover } from "../model/resources/group.ts";
import { ServerPhase } from "../model/resources/server.ts";
import {
  type NetworkView,
  type ProxyView,
  type ServerView,
  TransferOutcome,
  type TransferView,
} from "../model/api/views.ts";
import type { Wait, WaitReason } from "../model/api/wait.ts";
import { duration, plainText, plural } from "../model/text/words.ts";
import { withFields } from "../runtime/with-fields.ts";

export interface Sighting {
  view: NetworkView;
  transfers: TransferView[];
  /** Without the list itself. Undefined if it could not be read. */
  disconnects: DisconnectsView | undefined;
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
  world?: ServerView["world"];
  leaveReason?: ServerView["leaveReason"];
  /** Since when a proxy has hung, or a server has not answered. */
  unansweredSinceMs?: number;
  silentSinceMs?: number;
}

export interface Group {
  name: string;
  role: "proxy" | "server";
  changeover: Changeover | undefined;
  /** Why it is not accepted. */
  refusal: string | undefined;
  /** That it is closed, and how many queue for it. */
  access: string[];
  scaling?: NetworkView["proxyGroups"][number]["scaling"];
  /** That of its transfers first, which says more than "waiting for the old proxies to empty". */
  waits: Wait[];
  players: PlayerCount;
  members: Member[];
}

export type Progress = Record<"old" | "done" | "living", number> & { ages: Ages };

/** What the members that go are called, and those that stay. */
export type Ages = [stale: string, current: string];

/** A server keeps its claim to the last, although the allocation is over in these phases. */
const ENDED = new Set<ServerPhase>(["Draining", "Terminating", "Failed"]);

export function groupsOf({ proxyGroups, serverGroups }: NetworkView): Group[] {
  const proxies = proxyGroups.map(
    ({
      name,
      changeover,
      refusal,
      closed,
      wait,
      transferWait,
      scaling,
      proxies: members,
    }): Group => ({
      name,
      scaling,
      access: accessOf({ closed }),
      role: "proxy",
      changeover,
      refusal,
      waits: [transferWait, wait].filter((each) => each !== undefined),
      players: sumCounts(members.filter(isCounted).map(({ players }) => players)),
      members: members.map((proxy) =>
        withFields(proxy, {
          deadlineMs: proxy.drain?.deadlineMs,
          unansweredSinceMs: proxy.hungSinceMs,
        }),
      ),
    }),
  );
  const servers = serverGroups.map(
    ({ name, changeover, refusal, closed, queued, wait, servers: members }): Group => ({
      name,
      access: accessOf({ closed, queued }),
      role: "server",
      changeover,
      refusal,
      waits: wait ? [wait] : [],
      players: sumCounts(members.filter(takesPlayers).map(({ players }) => players)),
      members: members.map((server) =>
        withFields(server, {
          doorClosed: server.door === "Closed",
          allocation: ENDED.has(server.phase) ? undefined : server.allocation,
        }),
      ),
    }),
  );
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

function byName(a: { name: string }, b: { name: string }): number {
  return collator.compare(a.name, b.name);
}

export function playersText(count: PlayerCount): string {
  return count === "unknown" ? "players unknown" : plural(count, "player");
}

export function accessOf({ closed, queued }: Pick<NetworkView, "closed" | "queued">): string[] {
  return [
    ...(closed ? [`closed: ${plainText(closed)}`] : []),
    ...(queued ? [`${plural(queued, "player")} in the queue`] : []),
  ];
}

export function refusalText(refusal: string): string {
  return `not accepted: ${refusal}`;
}

export function remarksOf(member: Member, nowMs: number): string[] {
  const { phase, doorClosed, held, allocation, deadlineMs, world } = member;
  const deadline =
    deadlineMs !== undefined &&
    takesPlayers(member) &&
    `${phase === "Retiring" ? "drains" : "stops"} within ${duration(deadlineMs - nowMs)}`;
  return [
    silenceOf(member, nowMs),
    allocation && `allocated to ${allocation.name}`,
    doorClosed && "door closed",
    held && "held",
    deadline,
    maintenanceText(member),
    world?.stop && `stops in ${duration(world.stop.atMs - nowMs)}`,
    world?.waiting.length && `${world.waiting.length} waiting`,
  ].filter((remark) => typeof remark === "string");
}

export function maintenanceText({ world }: Pick<Member, "world">): string | undefined {
  if (world?.failedMaintenance) return "maintenance failed";
  return world?.maintenance ? "under maintenance" : undefined;
}

function silenceOf({ unansweredSinceMs, silentSinceMs }: Member, nowMs: number) {
  if (unansweredSinceMs !== undefined)
    return `not answering for ${duration(nowMs - (silentSinceMs ?? unansweredSinceMs))}`;
  return silentSinceMs !== undefined && `agent not heard for ${duration(nowMs - silentSinceMs)}`;
}

/** Whether a transfer has put its player off the network. */
export function hasFailed({ outcome }: TransferView): boolean {
  return outcome === "lost" || outcome === "rejoined" || outcome === "refused";
}

/** Such as "3 under way, 12 landed", and empty if there are none. */
export function tallyTransfers(transfers: TransferView[]): string {
  return tally(
    transfers.map(({ outcome }) => outcome ?? "under way"),
    ["under way", ...TransferOutcome.options],
  );
}

function tally(words: string[], order: readonly string[]): string {
  return order
    .map((word) => ({ word, count: words.filter((each) => each === word).length }))
    .filter(({ count }) => count > 0)
    .map(({ word, count }) => `${count} ${word}`)
    .join(", ");
}

/** The waits that do not end by themselves. */
export const TROUBLES = new Set<WaitReason>([
  "PodUnschedulable",
  "FailedCreate",
  "ScalingLimited",
  "BackingOff",
  "ReleaseRejected",
  "Paused",
  "NeedsAddress",
]);

/** The most urgent ones, in the order given. */
export function pick<T>(items: T[], limit: number, urgency: (item: T) => number) {
  const chosen = new Set(items.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, limit));
  return {
    shown: items.filter((item) => chosen.has(item)),
    hidden: items.filter((item) => !chosen.has(item)),
  };
}

export function isBusy({ changeover, refusal, access, waits, members }: Group): boolean {
  return (
    Boolean(changeover ?? refusal) ||
    access.length + waits.length > 0 ||
    members.some((member) => urgencyOf(member) > 0)
  );
}

export function urgencyOf(member: Member): number {
  const { phase, players, doorClosed, held, world, unansweredSinceMs } = member;
  if (phase === "Failed" || unansweredSinceMs !== undefined || world?.failedMaintenance) return 3;
  if (world?.maintenance || world?.stop) return 2;
  if (phase === "Sleeping") return -1;
  if (phase !== "Ready" || players === "unknown") return 2;
  return doorClosed || held ? 1 : 0;
}

export function oldFirst(a: Member, b: Member): number {
  return Number(b.stale) - Number(a.stale) || byName(a, b);
}

export function tallyPhases(members: Member[]): string {
  return tally(
    members.map(({ phase }) => phase),
    ServerPhase.options,
  );
}

/** Undefined when no member is old. A roll is through when all that live are done: new and Ready. */
/** A group that goes back replaces its newest members. */
export function agesOf({ waits }: Group): Ages {
  const isRejected = waits.some(({ reason }) => reason === "ReleaseRejected");
  return isRejected ? ["rejected", "good"] : ["old", "new"];
}

export function progressOf(group: Group): Progress | undefined {
  const living = group.members.filter(({ phase }) => phase !== "Failed" && phase !== "Sleeping");
  const old = living.filter(({ stale }) => stale).length;
  const done = living.filter(({ stale, phase }) => !stale && phase === "Ready").length;
  return old === 0 ? undefined : { old, done, living: living.length, ages: agesOf(group) };
}
