// The sentences of a plan.
import type { Delay, Fate, GroupPreview, PlayerOutcome, Preview } from "../../model/api/preview.ts";
import type { Ahead } from "../../model/api/wait.ts";
import { oneLine, plural } from "../../model/text/words.ts";

const NAMED = 4;

const FATES: Record<Fate, string> = {
  Transferred: "would be transferred, with one loading screen,",
  LastCall: "would be transferred at the last call,",
  Bedrock: "on Bedrock cannot be transferred",
  TooOld: "with a client before 1.20.5 cannot be transferred",
  AlreadyTried: "ignored a transfer, and would not get another",
  DoorClosed: "behind a closed door would be transferred only once it opens",
  Allocated: "on an allocated server would not be forced until the match ends",
  GroupNotForced: "outside forceGroups would be transferred only at a change of server",
  ForcedTooLate:
    "would be transferred only at a change of server, as forceAfterSeconds is past the deadline",
  TransfersOff: "would stay until they quit, as transfers are off",
  TransfersNotYetOn: "would stay until they quit, as their proxy started with transfers off",
  TransfersPaused: "would not be transferred until usher rollout resume, as transfers are paused",
  NeedsAddress: "would stay until they quit, as HostPort needs an update.transfer.address",
  KeepServer: "would keep their server until they leave it",
  Moved: "would be moved to a fallback server",
  Parked: "would wait in a fallback and be brought back, if still on when maxStaleSeconds is up",
  NoFallback: "would lose their server, and find no fallback with a seat",
};

export function describeAction(group: GroupPreview): string {
  const { action, role, strategy, refusal, starts, replaces, removes, restores, leaving, holds } =
    group;
  if (refusal) return `${refusal.reason}: ${refusal.message}`;
  const pods = (count: number) =>
    role === "proxy" ? plural(count, "proxy", "proxies") : plural(count, "server");
  const verb = action === "continue" ? "was rolling already, and has yet to replace" : "replaces";
  const { worlds } = group;
  const manner = worlds ? "one at a time, on the same world" : (strategy ?? "blue/green");
  const parts = [
    group.onDemand && "is OnDemand, and never rolls",
    replaces.length > 0 && `${verb} ${pods(replaces.length)} (${manner})`,
    restores.length > 0 && `brings back ${listed(restores)} from Retiring`,
    starts > 0 && `starts ${pods(starts)}`,
    removes.length > 0 && `scales away ${listed(removes)}${worlds ? ", and deletes no world" : ""}`,
    worlds?.sleeping.length && `leaves ${listed(worlds.sleeping)} asleep, to wake on the new spec`,
    leaving.length > 0 && `has ${pods(leaving.length)} leaving already`,
    holds.length > 0 && `leaves ${listed(holds)} held on the old spec`,
    group.allocated.length > 0 && `leaves ${listed(group.allocated)} allocated on the old spec`,
  ];
  return parts.filter(Boolean).join("; ") || "has no pod to replace";
}

export function describeAhead({ stage, groups }: Ahead): string {
  const what = stage === undefined ? "a changeover place; ahead of it" : `stage ${stage}`;
  return `for ${what}: ${groups.join(", ")}`;
}

export function describeOutcome(
  { fate, count, names, moved }: PlayerOutcome,
  group: GroupPreview,
): string {
  const sentence = [plural(count, "player"), FATES[fate], moved && when(moved, group)];
  return `${sentence.filter(Boolean).join(" ")}: ${listed(names, count)}`;
}

export function describeDeadline(deadline: Delay, group: GroupPreview): string {
  return `disconnected ${when(deadline, group)}, if still there`;
}

export function describeRace(deadline: Delay, group: GroupPreview): string {
  return `disconnected ${when(deadline, group)}, if their turn has not come`;
}

export function describeUncounted({
  uncounted,
  uncountedDeadlineSeconds: seconds,
}: GroupPreview): string {
  const deadline =
    seconds === undefined
      ? ""
      : `; if that lasts, they are disconnected after drain.timeoutSeconds (${lasting(seconds)})`;
  return `the players of ${listed(uncounted)} cannot be counted${deadline}`;
}

export function describeTotals({ groups, players: counts, lockedOut }: Preview): string {
  const { touched } = counts;
  const rolling = groups.filter(({ step }) => step !== undefined).length;
  const rolls = rolling === 0 ? "Nothing would roll" : `${plural(rolling, "group")} would roll`;
  if (touched === 0)
    return `${rolls}, and no player ${lockedOut.length > 0 ? "who is online " : ""}is touched.`;
  const players =
    touched === "unknown"
      ? "An unknown number of players are"
      : plural(touched, "player is", "players are");
  return `${rolls}. ${players} on pods that go. ${describeRisk(counts)}`;
}

export function describeLockout({ lockedOut }: Preview): string {
  return `New players would be turned away: no fallback of ${listed(lockedOut)} could take them.`;
}

function describeRisk({ atRisk, racing }: Preview["players"]): string {
  if (atRisk === "unknown") return "Whether a deadline would disconnect any is unknown.";
  if (racing === 0)
    return `A deadline would disconnect ${atRisk === 0 ? "nobody" : `up to ${atRisk}`}.`;
  const late = "if their transfers come too late";
  return atRisk === 0
    ? `A deadline would disconnect up to ${racing}, but only ${late}.`
    : `A deadline would disconnect up to ${atRisk + racing}: ${atRisk} if still there, and ${racing} ${late}.`;
}

function when({ seconds, from }: Delay, { role, worlds }: GroupPreview): string {
  if (from === "now") return seconds === 0 ? "now" : `in ${lasting(seconds)}`;
  const start =
    role === "proxy" ? "the drain begins" : `theirs ${worlds ? "is due to go" : "retires"}`;
  return seconds === 0 ? `as ${start}` : `${lasting(seconds)} after ${start}`;
}

function lasting(seconds: number): string {
  return seconds >= 120 && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

function listed(names: string[], count = names.length): string {
  const shown = oneLine(names.slice(0, NAMED).join(", "));
  return count > NAMED ? `${shown} and ${count - NAMED} more` : shown;
}
