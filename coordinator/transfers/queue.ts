// Lists who on a group's leaving proxies is to be forced, and from when.
import type { Player } from "../../agent-protocol/messages.ts";
import type { StayReason } from "../../model/link/observations.ts";
import type { TransferPolicy } from "../../model/resources/proxy-group.ts";
import type { ServerTopology } from "../../model/link/topology.ts";
import { verdictOn } from "../routing/verdict.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { NetworkState } from "../roster/state.ts";
import { whyNotForced } from "./eligibility.ts";
import type { Landing } from "./landing.ts";
import { type Waiting, WARNING_MS } from "./schedule.ts";

const YIELD_TO_LAST_CALL: StayReason[] = ["DoorClosed", "Allocated", "GroupNotForced"];
/** A queue of fewer addresses than this costs little, and is never cut. */
const SHORT_QUEUE = 500;
const SAMPLE = 100;
const LONG_QUEUE_KEPT_MS = 500;

interface Times {
  forcedAtMs: number;
  lastCallAtMs: number;
}

export interface Candidate extends Waiting {
  proxy: Proxy;
  player: Player;
  /** Infinity until they are warned, and 0 if an earlier coordinator did that. */
  warnedAtMs: number;
}

export interface Pass {
  state: NetworkState;
  /** When each UUID was warned. It is known here before the agent's own record comes back. */
  warnings: WeakMap<Proxy, Map<string, number>>;
  policy: TransferPolicy;
  landing: Landing;
  paused: boolean;
  nowMs: number;
}

/** Keeps a long queue for a while, since making it takes longer than a switch should wait. */
export class LongQueue {
  untilMs = -Infinity;
  /** The first comes last. */
  private kept: { proxy: Proxy; connection: number }[] = [];

  keep(queue: Candidate[], nowMs: number): void {
    this.kept = queue.length > SHORT_QUEUE ? placesOf(queue) : [];
    this.untilMs = nowMs + LONG_QUEUE_KEPT_MS;
  }

  /** Its first players, each as things stand now. Undefined if the queue is to be made again. */
  head(count: number, leaving: Proxy[], pass: Pass): Candidate[] | undefined {
    if (pass.nowMs >= this.untilMs || this.kept.length <= count) return undefined;
    const hasSeat = seatsAcrossRotation(pass);
    const head: Candidate[] = [];
    while (head.length < count) {
      const { proxy, connection = 0 } = this.kept.pop() ?? {};
      if (!proxy) return undefined;
      const presence = pass.state.roster.onProxy(proxy.name).get(connection);
      if (!presence || !leaving.includes(proxy)) continue;
      const candidate = candidateOf(proxy, presence.player, timesOf(proxy, pass), pass);
      if (candidate && hasSeat(candidate.player.server)) head.push(candidate);
    }
    this.kept.push(...placesOf(head));
    return head;
  }
}

function placesOf(queue: Candidate[]) {
  return queue.map(({ proxy, player }) => ({ proxy, connection: player.connection })).reverse();
}

/** Taking turns by server, so that no one server gets all the logins at once. */
export function queueOf(
  leaving: Proxy[],
  pass: Pass,
  sentTo: (server: string) => number,
): Candidate[] {
  const turns = new Map<string, number>();
  // Whoever was warned earlier comes first, or newcomers to the queue would go with no notice.
  return nextToGo(leaving, pass)
    .map((candidate) => {
      const { server } = candidate.player;
      const turn = turns.get(server) ?? sentTo(server);
      turns.set(server, turn + 1);
      return { candidate, turn };
    })
    .toSorted((a, b) => a.candidate.warnedAtMs - b.candidate.warnedAtMs || a.turn - b.turn)
    .map(({ candidate }) => candidate);
}

/**
 * A queue is made again and again, so it takes up only as many proxies as keep the pace busy
 * until the rest could be warned. The most urgent come first.
 */
function nextToGo(leaving: Proxy[], pass: Pass): Candidate[] {
  const enough = Math.max(SHORT_QUEUE, (pass.policy.maxPerSecond * WARNING_MS) / 1000);
  const hasSeat = seatsAcrossRotation(pass);
  const urgentFirst = leaving
    .map((proxy) => {
      const times = timesOf(proxy, pass);
      const dueAtMs = Math.max(pass.nowMs, firstDueAtMs(times, pass));
      return { proxy, dueAtMs, lastCallAtMs: times.lastCallAtMs };
    })
    .toSorted((a, b) => a.dueAtMs - b.dueAtMs || a.lastCallAtMs - b.lastCallAtMs || 0);

  const candidates: Candidate[] = [];
  // Players who share an address wait for each other, and keep nothing busy.
  const addresses = new Set<string>();
  for (const { proxy, dueAtMs } of urgentFirst) {
    const isFarOff = dueAtMs > pass.nowMs + WARNING_MS;
    if (addresses.size >= enough) return candidates;
    const times = timesOf(proxy, pass);
    for (const { player } of pass.state.roster.onProxy(proxy.name).values()) {
      const candidate = candidateOf(proxy, player, times, pass);
      if (!candidate || !hasSeat(player.server)) continue;
      candidates.push(candidate);
      if (candidate.dueAtMs > dueAtMs) continue;
      addresses.add(candidate.address);
      // Nobody is warned yet. A few tell when to look again, and whether addresses are shared.
      if (isFarOff && candidates.length >= SAMPLE) return candidates;
    }
  }
  return candidates;
}

function timesOf(proxy: Proxy, { policy, paused }: Pass): Times {
  const {
    startedAtMs = Infinity,
    deadlineMs = Infinity,
    givenUp,
    isKept,
    reason,
  } = proxy.topology?.drain ?? {};
  // It is putting its players out already, and an order would only cross their disconnect.
  if (givenUp) return { forcedAtMs: Infinity, lastCallAtMs: Infinity };
  // A deleted pod has only its grace period left, and probation only waits for its first players.
  const isUrgent = proxy.topology?.phase === "Terminating" || isKept || reason === "Rejected";
  const patienceMs = isUrgent ? 0 : policy.forceAfterSeconds * 1000;
  return {
    forcedAtMs: paused ? Infinity : startedAtMs + patienceMs,
    lastCallAtMs:
      policy.lastCallSeconds > 0 ? deadlineMs - policy.lastCallSeconds * 1000 : Infinity,
  };
}

function firstDueAtMs({ forcedAtMs, lastCallAtMs }: Times, { landing }: Pass): number {
  return Math.max(landing.opensAtMs, Math.min(forcedAtMs, lastCallAtMs));
}

function candidateOf(
  proxy: Proxy,
  player: Player,
  { forcedAtMs, lastCallAtMs }: Times,
  { state, policy, landing, warnings }: Pass,
): Candidate | undefined {
  const server = state.servers.get(player.server);
  const obstacle = whyNotForced(player, server, policy);
  if (obstacle && !YIELD_TO_LAST_CALL.includes(obstacle)) return undefined;
  const dueAtMs = Math.max(
    landing.opensAtMs,
    Math.min(obstacle ? Infinity : forcedAtMs, lastCallAtMs),
  );
  const isKnown =
    !server ||
    (state.tables.standingOf(server.name).listedSince ?? Infinity) <= landing.tableVersion;
  if (dueAtMs === Infinity || !isKnown || state.isUnsettled(player.uuid)) return undefined;
  const warnedAtMs = warnings.get(proxy)?.get(player.uuid) ?? (player.warned ? 0 : Infinity);
  const warned = warnedAtMs < Infinity;
  return { proxy, player, address: player.address, dueAtMs, lastCallAtMs, warned, warnedAtMs };
}

/**
 * Across a secret rotation a player cannot keep their own seat. This hands out the free ones of
 * their group's new servers, one for each call.
 */
export function seatsAcrossRotation({
  state,
  landing,
  nowMs,
}: Pick<Pass, "state" | "landing" | "nowMs">): (server: string) => boolean {
  const free = new Map<string, number>();
  // A world restarts last, so its players wait in a fallback.
  const groupsFor = (server: ServerTopology) =>
    server.world && server.generation !== landing.generation
      ? fallbacksOf(server.group, state)
      : [server.group];
  const freeIn = (group: string) => {
    let seats = 0;
    for (const server of state.servers.values()) {
      if (!groupsFor(server).includes(group)) continue;
      const { taken, heldByTransfers } = state.seats.of(server.name, nowMs);
      const isKnown =
        (state.tables.standingOf(server.name).listedSince ?? Infinity) <= landing.tableVersion;
      if (server.generation !== landing.generation) seats -= heldByTransfers;
      else if (isKnown && verdictOn(server) === "open") seats += Math.max(0, server.slots - taken);
    }
    return seats;
  };
  return (name) => {
    const server = state.servers.get(name);
    if (!server || server.generation === landing.generation) return true;
    for (const group of groupsFor(server)) {
      const seats = free.get(group) ?? freeIn(group);
      free.set(group, seats - 1);
      if (seats > 0) return true;
    }
    return false;
  };
}

function fallbacksOf(group: string, { topology }: NetworkState): string[] {
  const own = topology?.serverGroups.find(({ name }) => name === group)?.fallbackGroups ?? [];
  return own.length > 0
    ? own
    : (topology?.proxyGroups.flatMap(({ fallbackGroups }) => fallbackGroups) ?? []);
}
