// Says in sentences who or what holds up a group's roll, and until when.
import type { PlayerCount, StayReason } from "./observations.ts";
import { joined, type Phrase, phrase } from "./phrase.ts";
import type { NetworkView, PlayerView, ProxyView, ServerView } from "./view.ts";
import type { Wait } from "./wait.ts";
import { notFound } from "./words.ts";

const NAMED = 10;

/** The first argument is the player, and the second their server. */
const STAYS: Record<StayReason, string> = {
  TransfersOff: "%s stays until they quit, because this proxy does not transfer",
  TooOld: "%s has a client before 1.20.5 and cannot be transferred",
  Bedrock: "%s is on Bedrock and cannot be transferred",
  AlreadyTried: "%s was sent a transfer and did not leave",
  DoorClosed: "%s is behind the closed door of %s",
  GroupNotForced: "%s is on %s, outside forceGroups",
  BetweenServers: "%s is between servers",
  Queued: "%s is waiting for their transfer",
};

/** A paragraph for each thing that is waited for. */
export function why(
  name: string,
  view: NetworkView,
  players: PlayerView[],
  nowMs: number,
): Phrase[] {
  const proxyGroup = view.proxyGroups.find((group) => group.name === name);
  const serverGroup = view.serverGroups.find((group) => group.name === name);
  const group = proxyGroup ?? serverGroup;
  if (!group) {
    const names = [...view.proxyGroups, ...view.serverGroups].map((known) => known.name);
    throw notFound("group", name, names);
  }
  const members = [
    ...(proxyGroup?.proxies ?? []).flatMap((proxy) => explainProxy(proxy, nowMs)),
    ...(serverGroup?.servers ?? []).flatMap((server) => explainServer(server, players, nowMs)),
  ];
  // The members say it better.
  const wait =
    members.length > 0 && group.wait?.reason === "WaitingForPlayers" ? undefined : group.wait;
  const { transferWait } = proxyGroup ?? {};
  const lines = [
    ...(wait ? [say("group", "%s: %s.", name, waitPhrase(wait))] : []),
    ...(transferWait ? [say("transfers", "Transfers: %s.", waitPhrase(transferWait))] : []),
    ...members,
  ];
  if (lines.length > 0) return lines;
  return [
    group.changeover
      ? say("rolling", "%s is rolling, and waits for nothing.", name)
      : say("current", "%s has nothing stale, and waits for nothing.", name),
  ];
}

/** The message is in English, as its condition has it. A translation can stand in for all of it. */
export function waitPhrase({ reason, message }: Wait): Phrase {
  return phrase(`wait.${reason}`, "%s", message.replace(/\.$/, ""));
}

function explainProxy({ name, drain, players, staying }: ProxyView, nowMs: number): Phrase[] {
  if (!drain) return [];
  const reasons = staying.map(({ name: player, server, reason }) =>
    say(`stays.${reason}`, STAYS[reason], player, server),
  );
  const deadline =
    drain.deadlineMs === undefined ? NO_DEADLINE : stopped(when(drain.deadlineMs, nowMs));
  return [joined([keepers(name, players, reasons, "; "), deadline], " ")];
}

function explainServer(
  { name, phase, players, deadlineMs }: ServerView,
  everyone: PlayerView[],
  nowMs: number,
): Phrase[] {
  if (phase !== "Retiring" && phase !== "Draining") return [];
  const names = everyone.filter(({ server }) => server === name).map((player) => player.name);
  const outcome = phase === "Retiring" ? moved : stopped;
  const deadline = deadlineMs === undefined ? NO_DEADLINE : outcome(when(deadlineMs, nowMs));
  return [joined([keepers(name, players, names, ", "), deadline], " ")];
}

const NO_DEADLINE = say("no-deadline", "No deadline is set.");
const stopped = (time: Phrase) => say("stopped", "It is stopped %s.", time);
const moved = (time: Phrase) => say("moved", "They are moved to a fallback %s.", time);

function keepers(
  member: string,
  count: PlayerCount,
  details: (Phrase | string)[],
  separator: string,
): Phrase {
  if (count === "unknown")
    return say(
      "uncounted",
      "The players of %s cannot be counted, because an agent is not heard.",
      member,
    );
  if (count === 0)
    return say(
      "empty",
      "%s has no players, and stops once it is certain that none is on the way.",
      member,
    );
  const subject =
    count === 1
      ? say("keeps", "1 player keeps %s alive", member)
      : say("keep", "%s players keep %s alive", count, member);
  const shown = details.slice(0, NAMED);
  if (shown.length === 0) return say("sentence", "%s.", subject);
  if (count > shown.length) shown.push(say("more", "and %s more", count - shown.length));
  return say("because", "%s: %s.", subject, joined(shown, separator));
}

function when(timeMs: number, nowMs: number): Phrase {
  const seconds = Math.ceil((timeMs - nowMs) / 1000);
  if (seconds <= 0) return say("now", "now");
  return seconds < 120
    ? say("seconds", "in %s s", seconds)
    : say("minutes", "in %s min", Math.round(seconds / 60));
}

function say(key: string, fallback: string, ...args: (Phrase | string | number)[]): Phrase {
  return phrase(`why.${key}`, fallback, ...args);
}
