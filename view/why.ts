// Says in sentences who or what holds up a group's roll, and until when.
import { type Phrase, phrase } from "../model/text/phrase.ts";
import type { NetworkView } from "../model/api/views.ts";
import type { Wait } from "../model/api/wait.ts";
import { failedMaintenancePhrase } from "../model/resources/world.ts";
import { fallbackRoomIn } from "./fallback-room.ts";
import { explainProxy, explainServer, type PlayersOn, say, when } from "./why-members.ts";
import { notFound, oneLine } from "../model/text/words.ts";

type Group = NetworkView["proxyGroups" | "serverGroups"][number];

const MEMBERS_SHOWN = 20;

export const OPERATOR_AWAY = say(
  "operator-away",
  "The operator is away, so nothing rolls, scales or is replaced. Players can go on playing. The counts here are true, and the rest may be out of date.",
);

/** A paragraph for each thing that is waited for. A server's or a proxy's name stands for its group. */
export function why(name: string, view: NetworkView, namesOn: PlayersOn, nowMs: number): Phrase[] {
  const groups: Group[] = [...view.proxyGroups, ...view.serverGroups];
  const group =
    groups.find((known) => known.name === name) ??
    groups.find((known) => membersOf(known).some((member) => member.name === name));
  if (!group)
    throw notFound(
      "group",
      name,
      groups.map((known) => known.name),
    );

  const { reason } = group.wait ?? {};
  const isQueued = reason === "WaitingForChangeoverBudget" || reason === "WaitingForEarlierStage";
  // What holds up the groups ahead holds up this one too.
  const ahead = isQueued ? groups.filter(({ changeover }) => changeover === "Begun") : [];
  const playersOn = (server: string) => namesOn(server).map(oneLine);
  const lines = [group, ...ahead].flatMap((each) => explainGroup(each, view, playersOn, nowMs));
  if (view.operatorAway) return [OPERATOR_AWAY, ...lines];
  const size = "proxies" in group ? explainSize(group, nowMs) : [];
  if (lines.length > 0) return [...lines, ...size];
  return [
    group.changeover
      ? say("rolling", "%s is rolling, and waits for nothing.", group.name)
      : say("current", "%s has nothing stale, and waits for nothing.", group.name),
    ...size,
  ];
}

function explainSize(
  { name, scaling }: NetworkView["proxyGroups"][number],
  nowMs: number,
): Phrase[] {
  if (!scaling) return [];
  const { replicas, maxReplicas, playersPerProxy, shrinksAtMs } = scaling;
  const seats = replicas * playersPerProxy;
  const size =
    replicas < maxReplicas
      ? say("grows", "%s gets another proxy once it has more than %s players.", name, seats)
      : say("largest", "%s is at scaling.maxReplicas, which is meant for %s players.", name, seats);
  if (shrinksAtMs === undefined) return [size];
  return [
    size,
    say("shrinks", "If it stays this quiet, one proxy drains %s.", when(shrinksAtMs, nowMs)),
  ];
}

/** The message is in English, as its condition has it. A translation can stand in for all of it. */
export function waitPhrase({ reason, message }: Wait): Phrase {
  return phrase(`wait.${reason}`, "%s", message.replace(/\.$/, ""));
}

/** Whether a paragraph is to be copied into a shell, and so must not be wrapped. */
export function isCommand({ key }: Phrase): boolean {
  return key.endsWith("why.command");
}

export function refusalPhrase(group: string, refusal: string): Phrase {
  return say("refused", "%s is not accepted, so it starts nothing: %s.", group, refusal);
}

function membersOf(group: Group): { name: string }[] {
  return "proxies" in group ? group.proxies : group.servers;
}

/** What holds up this group itself. Empty if nothing does. */
export function explainGroup(
  group: Group,
  view: NetworkView,
  playersOn: PlayersOn,
  nowMs: number,
): Phrase[] {
  const members =
    "proxies" in group
      ? group.proxies.flatMap((proxy) => explainProxy(proxy, group, nowMs) ?? [])
      : explainServers(group, view, playersOn, nowMs);
  const transferWait = "proxies" in group ? group.transferWait : undefined;
  // The members say it better.
  const wait =
    members.length > 0 && group.wait?.reason === "WaitingForPlayers" ? undefined : group.wait;
  const unshown = members.length - MEMBERS_SHOWN;
  return [
    ...(group.refusal ? [refusalPhrase(group.name, group.refusal)] : []),
    ...(wait ? [say("group", "%s: %s.", group.name, waitPhrase(wait))] : []),
    ...(transferWait ? [say("transfers", "Transfers: %s.", waitPhrase(transferWait))] : []),
    ...members.slice(0, MEMBERS_SHOWN),
    ...(unshown > 0 ? [say("more-members", "And %s more in %s.", unshown, group.name)] : []),
  ];
}

function explainServers(
  group: NetworkView["serverGroups"][number],
  view: NetworkView,
  playersOn: PlayersOn,
  nowMs: number,
): Phrase[] {
  let roomOf: ReturnType<typeof fallbackRoomIn> | undefined;
  return group.servers.flatMap((server) => {
    const failure = server.world?.failedMaintenance;
    if (failure)
      return [
        failedMaintenancePhrase(server.name, failure.cause),
        say("command", "%s", failure.command),
      ];
    // Costly in a large network, and few servers are on their way out.
    const hasFallback = () => (roomOf ??= fallbackRoomIn(view))(server) !== "none";
    return explainServer(server, group, playersOn, hasFallback, nowMs) ?? [];
  });
}
