// The pages of a group, a member and a player, and the search.
import type { Coordinator } from "../coordinator/coordinator.ts";
import type { NetworkState } from "../coordinator/roster/state.ts";
import type { History } from "../history/history.ts";
import { allows } from "../model/api/grants.ts";
import type { Paging } from "../model/api/history.ts";
import { UsherError } from "../model/errors.ts";
import { withoutAddresses } from "../model/text/addresses.ts";
import { notFound } from "../model/text/words.ts";
import type { Member } from "../view/outline.ts";
import { describeDrop, recordOf } from "../view/releases.ts";
import type { Shown } from "./board.ts";
import { cardOf, cardsOf, type Focus, tileOf } from "./cards.ts";
import { groupOffers, memberOffers, playerOffers, undoOffers } from "./offers.ts";
import type { GroupPage, MemberPage, PlayerPage, ReleasesPart, SearchPage, Seat } from "./pages.ts";
import { isChanging, rollOf, type Survey, viewOf } from "./survey.ts";

const PLAYERS_SHOWN = 200;
const FOUND_SHOWN = 20;
/** With more online, a search finds a name by its start, as the history does. */
const MOST_SEARCHED = 20_000;

/** One network, as one viewer may read it. */
export interface Subject {
  coordinator: Coordinator;
  namespace: string;
  survey: Survey;
  grants: string[];
}

export function groupPage(name: string, subject: Subject): GroupPage {
  const { coordinator, namespace, survey, grants } = subject;
  const { groups, view, nowMs } = survey;
  const group = groups.find((other) => other.name === name);
  if (!group)
    throw notFound(
      "group",
      name,
      groups.map((other) => other.name),
    );
  const playersOn = (server: string) => coordinator.playersOn(namespace, server);
  const running = group.members.filter(({ phase }) => phase !== "Sleeping" && phase !== "Pending");
  return {
    card: cardOf(group, group.members, true, nowMs),
    roll: isChanging(group) ? rollOf(group, view, playersOn, nowMs) : undefined,
    players: playersOf(group.members, coordinator.state(namespace)),
    running: running.slice(0, PLAYERS_SHOWN).map((member) => member.name),
    offers: groupOffers(viewOf(group, view), group, view, grants),
  };
}

export function memberPage(name: string, subject: Subject): MemberPage {
  const { coordinator, namespace, survey, grants } = subject;
  const { groups, view, nowMs } = survey;
  const isNamed = (member: Member) => member.name === name;
  const group = groups.find(({ members }) => members.some(isNamed));
  const member = group?.members.find(isNamed);
  if (!group || !member)
    throw new UsherError("NotFound", `no server or proxy is named '${name}'; it may have ended`);
  const state = coordinator.state(namespace);
  return {
    tile: tileOf(member, nowMs),
    role: group.role,
    group: group.name,
    isWorld: member.world !== undefined,
    isOld: member.stale,
    failure: state.servers.get(name)?.failure,
    players: playersOf([member], state),
    offers: memberOffers(member, group, view, grants),
  };
}

export async function playerPage(
  name: string,
  paging: Paging,
  subject: Subject,
): Promise<PlayerPage> {
  const { coordinator, namespace, survey, grants } = subject;
  const online = unlessNotFound(() => coordinator.player(namespace, name));
  const { found: timeline, lack } = await fromHistory(subject, (history) =>
    history.timeline(namespace, online?.uuid ?? name, paging),
  );
  const { name: known = name, uuid = name } = online ?? timeline?.player ?? {};
  const offers = (online ?? timeline) ? playerOffers(uuid, online, survey.view, grants) : [];
  return { name: known, online, timeline, lack, offers };
}

export async function searchPage(focus: Focus, subject: Subject): Promise<SearchPage> {
  const { coordinator, namespace, survey } = subject;
  const sought = (focus.find ?? "").trim().toLowerCase();
  const { roster } = coordinator.state(namespace);
  const { found: known = [], lack } = await fromHistory(subject, (history) =>
    history.playersStarting(namespace, sought),
  );
  const fitting = roster.playerCount > MOST_SEARCHED ? [] : [...roster.players()];
  const online = [
    ...roster.named(sought),
    ...roster.ofPlayer(sought),
    ...known.flatMap(({ uuid }) => roster.newest(uuid) ?? []),
    ...fitting.filter(({ player }) => player.name.toLowerCase().includes(sought)),
  ].map(({ proxy, player: { name, uuid, server } }) => ({ name, uuid, where: server || proxy }));
  const offline = known.filter(({ uuid }) => !roster.newest(uuid));
  const players = [...new Map([...online, ...offline].map((one) => [one.uuid, one])).values()];
  return {
    players: {
      items: players.slice(0, FOUND_SHOWN),
      more: Math.max(0, players.length - FOUND_SHOWN),
    },
    groups: cardsOf(survey, focus),
    lack,
  };
}

/** The operator has the last ten in full, and the history the older ones. */
export async function releasesPart(group: string, subject: Subject): Promise<ReleasesPart> {
  const { coordinator, namespace, survey, grants } = subject;
  const releases = await coordinator.releases(namespace, group);
  const latest = releases.map((release) => ({
    ...recordOf(group, release),
    drops: release.evidence?.drops.map(describeDrop).map(withoutAddresses) ?? [],
    log: allows(grants, "logs", group) ? release.rejection?.log : undefined,
  }));
  const oldestMs = Date.parse(latest.at(-1)?.at ?? "");
  const { found = [] } = await fromHistory(subject, (history) =>
    history.releases(namespace, 0, group),
  );
  const older = found.filter(({ at }) => Date.parse(at) < oldestMs);
  const outline = survey.groups.find(({ name }) => name === group);
  return {
    releases: [...latest, ...older.map((release) => ({ ...release, drops: [] }))],
    offers: outline ? undoOffers(viewOf(outline, survey.view), outline, releases) : [],
  };
}

export function playersOf(members: { name: string }[], state: NetworkState): Shown<Seat> {
  const items: Seat[] = [];
  let all = 0;
  for (const { name: member } of members) {
    const isProxy = state.proxies.has(member);
    const presences = isProxy
      ? state.roster.onProxy(member).values()
      : state.roster.atServer(member);
    all += isProxy ? state.roster.countOn(member) : state.roster.roomOf(member).players;
    for (const presence of presences) {
      if (items.length === PLAYERS_SHOWN) break;
      const { name, uuid, server } = presence.player;
      if (state.roster.isNewest(presence)) items.push({ name, uuid, server });
    }
  }
  items.sort((a, b) => a.name.localeCompare(b.name));
  return { items, more: items.length < PLAYERS_SHOWN ? 0 : Math.max(0, all - items.length) };
}

/** The live half of a page is shown even if this half cannot be. */
async function fromHistory<Found>(
  { coordinator, grants }: Subject,
  read: (history: History) => Promise<Found>,
): Promise<{ found?: Found; lack?: string }> {
  if (!allows(grants, "history")) return { lack: "you do not have the right to read the history" };
  try {
    return { found: await coordinator.history().promptly(read) };
  } catch (error) {
    if (error instanceof UsherError) return { lack: error.message };
    throw error;
  }
}

function unlessNotFound<Found>(find: () => Found): Found | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof UsherError && error.code === "NotFound") return undefined;
    throw error;
  }
}
