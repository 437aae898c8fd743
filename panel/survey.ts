// The costly half of a board: one look at a whole network, which all of its viewers share.
import { type PlayerCount, sumCounts } from "../model/link/observations.ts";
import {
  type Group,
  groupsOf,
  hasFailed,
  oldFirst,
  pick,
  progressOf,
  takesPlayers,
  TROUBLES,
} from "../view/outline.ts";
import { inEnglish } from "../model/text/phrase.ts";
import type { NetworkView, ProxyView, TransferView } from "../model/api/views.ts";
import type { PlayersOn } from "../view/why-members.ts";
import { explainGroup } from "../view/why.ts";
import type { Clock } from "../runtime/clock.ts";
import { slices } from "../runtime/slices.ts";
import type { Coordinator } from "../coordinator/coordinator.ts";
import { OVERDUE_MS } from "../coordinator/roster/ledger.ts";
import type { Board, Queue, Roll, Shown, Trip } from "./board.ts";
import { headlineOf } from "./headline.ts";
import { healthOf } from "./health.ts";
import { commandsFor, networkOffers, rollOffers } from "./offers.ts";

const TRANSFERS_SHOWN = 10;
const FAILURES_KEPT = 5;
const ROLLS_SHOWN = 8;
const QUEUES_SHOWN = 8;
const REASONS_SHOWN = 4;
const KEPT_MS = 400;
/** A large survey is kept for longer, since collecting the last one as garbage holds up the agents. */
const KEPT_PER_MEMBER_MS = 1;
const LONGEST_KEPT_MS = 5_000;
const URGENCY: Record<Roll["state"], number> = { Paused: 3, Stuck: 2, Rolling: 1, Waiting: 0 };

export type Survey = Omit<Board, "groups"> & {
  nowMs: number;
  view: NetworkView;
  groups: Group[];
};

export class Surveys {
  private readonly kept = new Map<string, { survey: Promise<Survey>; untilMs: number }>();

  constructor(private readonly host: { coordinator: Coordinator; clock: Clock }) {}

  /** After a change, so that whoever made it sees it at once. */
  forget(namespace: string): void {
    this.kept.delete(namespace);
  }

  async of(namespace: string): Promise<Survey> {
    const { coordinator, clock } = this.host;
    const beganMs = clock.monotonicMs();
    for (const [key, { untilMs }] of this.kept) if (untilMs <= beganMs) this.kept.delete(key);
    const known = this.kept.get(namespace);
    if (known) return known.survey;
    const entry = { survey: surveyOf(coordinator, namespace, clock), untilMs: Infinity };
    this.kept.set(namespace, entry);
    try {
      const survey = await entry.survey;
      const size = survey.groups.reduce((sum, { members }) => sum + members.length, 0);
      const keptMs = Math.min(Math.max(KEPT_MS, size * KEPT_PER_MEMBER_MS), LONGEST_KEPT_MS);
      entry.untilMs = clock.monotonicMs() + keptMs;
      return survey;
    } catch (error) {
      entry.untilMs = beganMs;
      throw error;
    }
  }
}

/** A proxy group and a server group may share a name. */
export function keyOf({ role, name }: Group): string {
  return `${role}/${name}`;
}

/** A group at a time, so that agents are answered in between. */
async function groupsIn(view: NetworkView, coordinator: Coordinator, rest: () => Promise<boolean>) {
  const byName = new Map(view.serverGroups.map((group) => [group.name, group]));
  const groups = groupsOf(view);
  let serversIn = coordinator.serversOf(view.namespace);
  for (const group of groups) {
    // Servers that have come during a rest are not observed yet.
    if (await rest()) serversIn = coordinator.serversOf(view.namespace);
    const own = group.role === "server" && byName.get(group.name);
    if (own) {
      own.servers = serversIn(own);
      Object.assign(group, ...groupsOf({ ...view, proxyGroups: [], serverGroups: [own] }));
    }
    group.members.sort(oldFirst);
  }
  return groups;
}

async function surveyOf(
  coordinator: Coordinator,
  namespace: string,
  clock: Clock,
): Promise<Survey> {
  const nowMs = clock.nowMs();
  const rest = slices(clock);
  const view = coordinator.outline(namespace);
  const groups = await groupsIn(view, coordinator, rest);
  await rest();
  const transfers = coordinator.transfers(namespace);
  const cost = coordinator.cost(namespace);
  const changing = groups.filter(isChanging);
  const { shown, hidden } = pick(changing, ROLLS_SHOWN, (group) => URGENCY[stateOf(group)]);
  const playersOn: PlayersOn = (server) => coordinator.playersOn(namespace, server);
  const headline = headlineOf(cost, coordinator.disconnects(namespace), nowMs);
  await rest();
  const [bulletin, history] = [
    coordinator.chronicle.bulletin(namespace),
    coordinator.historyStatus,
  ];
  const health = healthOf({ view, groups, headline, bulletin, history, nowMs });
  await rest();
  return {
    nowMs,
    view,
    health,
    queues: queuesOf(view),
    offers: networkOffers(view),
    players: view.players,
    cost,
    headline,
    underWay: transfers.filter(({ outcome }) => !outcome).length,
    transfers: tripsOf(transfers, cost.since.atMs, nowMs),
    rolls: {
      items: shown.map((group) => rollOf(group, view, playersOn, nowMs)),
      more: hidden.length,
    },
    groups,
  };
}

function queuesOf({ queued, serverGroups }: NetworkView): Shown<Queue> {
  const all = [{ name: "", queued }, ...serverGroups]
    .flatMap(({ name, queued: players }) => (players ? { group: name, players } : []))
    .toSorted((a, b) => b.players - a.players);
  return { items: all.slice(0, QUEUES_SHOWN), more: Math.max(0, all.length - QUEUES_SHOWN) };
}

function tripsOf(transfers: TransferView[], sinceMs: number, nowMs: number): Trip[] {
  const isOverdue = ({ outcome, sentAt }: TransferView) =>
    !outcome && nowMs - Date.parse(sentAt) >= OVERDUE_MS;
  const failures = transfers
    .filter((each) => isOverdue(each) || (hasFailed(each) && Date.parse(each.sentAt) >= sinceMs))
    .slice(-FAILURES_KEPT);
  const latest = transfers.slice(-TRANSFERS_SHOWN - FAILURES_KEPT);
  const newestFirst = [...new Set([...latest.toReversed(), ...failures.toReversed()])];
  const { shown } = pick(newestFirst, TRANSFERS_SHOWN, (each) => Number(failures.includes(each)));
  return shown.map((each) => ({ ...each, overdue: isOverdue(each) }));
}

export function isChanging({ changeover, refusal, waits, members }: Group): boolean {
  return (
    changeover !== undefined ||
    refusal !== undefined ||
    waits.length > 0 ||
    members.some(({ phase }) => phase === "Retiring" || phase === "Draining")
  );
}

function stateOf({ changeover, refusal, waits }: Group): Roll["state"] {
  if (refusal) return "Stuck";
  if (waits.some(({ reason }) => reason === "Paused")) return "Paused";
  if (waits.some(({ reason }) => TROUBLES.has(reason))) return "Stuck";
  return changeover === "Begun" || changeover === "Deferred" ? "Rolling" : "Waiting";
}

export function viewOf({ name, role }: Group, view: NetworkView) {
  const groups = role === "proxy" ? view.proxyGroups : view.serverGroups;
  const group = groups.find((other) => other.name === name);
  if (!group) throw new Error(`${name} is not of this view`);
  return group;
}

/** Who waits their turn changes several times a second, so one of them stands for the rest. */
function withShortQueue(proxy: ProxyView): ProxyView {
  const next = proxy.staying.find(({ reason }) => reason === "Queued");
  const staying = proxy.staying.filter((stay) => stay.reason !== "Queued" || stay === next);
  return { ...proxy, staying };
}

export function rollOf(group: Group, view: NetworkView, playersOn: PlayersOn, nowMs: number): Roll {
  const full = viewOf(group, view);
  const brief = "proxies" in full ? { ...full, proxies: full.proxies.map(withShortQueue) } : full;
  const reasons = explainGroup(brief, view, playersOn, nowMs).map(inEnglish);
  const progress = progressOf(group);
  const [onOld, onNew] = [countOn(group, true), countOn(group, false)];
  const isCounted = progress && onOld !== "unknown" && onNew !== "unknown";
  return {
    key: keyOf(group),
    group: group.name,
    role: group.role,
    state: stateOf(group),
    progress,
    players: isCounted ? { onOld, onNew } : undefined,
    why: {
      items: reasons.slice(0, REASONS_SHOWN),
      more: Math.max(0, reasons.length - REASONS_SHOWN),
    },
    commands: reasons.length > 0 ? commandsFor(full, group) : [],
    offers: rollOffers(full, group),
  };
}

function countOn({ members }: Group, stale: boolean): PlayerCount {
  const serving = members.filter((member) => member.stale === stale && takesPlayers(member));
  return sumCounts(serving.map(({ players }) => players));
}
