// Says in sentences who or what holds up a group's roll, and until when.
import { UsherError } from "./errors.ts";
import type { PlayerCount, StayReason } from "./observations.ts";
import type { NetworkView, PlayerView, ProxyView, ServerView } from "./view.ts";
import type { Wait } from "./wait.ts";
import { noSuch, plural } from "./words.ts";

const NAMED = 10;

const STAYS: Record<StayReason, (server: string) => string> = {
  TransfersOff: () => "stays until they quit, because this proxy does not transfer",
  TooOld: () => "has a client before 1.20.5 and cannot be transferred",
  Bedrock: () => "is on Bedrock and cannot be transferred",
  AlreadyTried: () => "was sent a transfer and did not leave",
  DoorClosed: (server) => `is behind the closed door of ${server}`,
  GroupNotForced: (server) => `is on ${server}, outside forceGroups`,
  BetweenServers: () => "is between servers",
  Queued: () => "is waiting for their transfer",
};

/** A paragraph for each thing that is waited for. */
export function why(
  name: string,
  view: NetworkView,
  players: PlayerView[],
  nowMs: number,
): string[] {
  const proxyGroup = view.proxyGroups.find((group) => group.name === name);
  const serverGroup = view.serverGroups.find((group) => group.name === name);
  const group = proxyGroup ?? serverGroup;
  if (!group) {
    const names = [...view.proxyGroups, ...view.serverGroups].map((known) => known.name);
    throw new UsherError("NotFound", noSuch("group", name, names));
  }
  const members = [
    ...(proxyGroup?.proxies ?? []).flatMap((proxy) => explainProxy(proxy, nowMs)),
    ...(serverGroup?.servers ?? []).flatMap((server) => explainServer(server, players, nowMs)),
  ];
  // The members say it better.
  const wait =
    members.length > 0 && group.wait?.reason === "WaitingForPlayers" ? undefined : group.wait;
  const lines = [
    ...explainWait(name, wait),
    ...explainWait("Transfers", proxyGroup?.transferWait),
    ...members,
  ];
  if (lines.length > 0) return lines;
  return [
    group.changeover
      ? `${name} is rolling, and waits for nothing.`
      : `${name} has nothing stale, and waits for nothing.`,
  ];
}

function explainWait(subject: string, wait: Wait | undefined): string[] {
  return wait ? [`${subject}: ${wait.message.replace(/\.$/, "")}.`] : [];
}

function explainProxy({ name, drain, players, staying }: ProxyView, nowMs: number): string[] {
  if (!drain) return [];
  const reasons = staying.map((player) => `${player.name} ${STAYS[player.reason](player.server)}`);
  const deadline =
    drain.deadlineMs === undefined
      ? "No deadline is set."
      : `It is stopped ${when(drain.deadlineMs, nowMs)}.`;
  return [`${keepers(name, players, reasons, "; ")} ${deadline}`];
}

function explainServer(
  { name, phase, players, deadlineMs }: ServerView,
  everyone: PlayerView[],
  nowMs: number,
): string[] {
  if (phase !== "Retiring" && phase !== "Draining") return [];
  const names = everyone.filter(({ server }) => server === name).map((player) => player.name);
  const outcome = phase === "Retiring" ? "They are moved to a fallback" : "It is stopped";
  const deadline =
    deadlineMs === undefined ? "No deadline is set." : `${outcome} ${when(deadlineMs, nowMs)}.`;
  return [`${keepers(name, players, names, ", ")} ${deadline}`];
}

function keepers(member: string, count: PlayerCount, details: string[], separator: string): string {
  if (count === "unknown")
    return `The players of ${member} cannot be counted, because an agent is not heard.`;
  if (count === 0)
    return `${member} has no players, and stops once it is certain that none is on the way.`;
  const shown = details.slice(0, NAMED);
  if (shown.length > 0 && count > shown.length) shown.push(`and ${count - shown.length} more`);
  const who = shown.length > 0 ? `: ${shown.join(separator)}` : "";
  return `${plural(count, "player keeps", "players keep")} ${member} alive${who}.`;
}

function when(timeMs: number, nowMs: number): string {
  const seconds = Math.ceil((timeMs - nowMs) / 1000);
  if (seconds <= 0) return "now";
  return seconds < 120 ? `in ${seconds} s` : `in ${Math.round(seconds / 60)} min`;
}
