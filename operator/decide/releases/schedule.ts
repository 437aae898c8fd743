// Holds a roll until its window is open, and restarts a group when that is due.
import { blocked, type Wait } from "../../../model/api/wait.ts";
import { sumCounts } from "../../../model/link/observations.ts";
import type { GroupStatus } from "../../../model/resources/group.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import { isDeleted, timeOf } from "../../../model/resources/meta.ts";
import { Annotation, changedBy } from "../../../model/resources/pod.ts";
import { isSpecRejected } from "../../../model/resources/release.ts";
import { nextTimeMs, type Window } from "../../../model/resources/schedule.ts";
import { plural } from "../../../model/text/words.ts";
import type { Moment } from "../../../runtime/moment.ts";
import { restartsOf } from "../../render/template.ts";
import type { Member } from "../members.ts";
import { note, type Plan } from "../plan.ts";

/** `old` are the members that the roll would replace. */
export function windowWait(window: Window, old: Member[], moment: Moment): Wait | undefined {
  const { cron, minutes, timeZone, maxPlayers = Infinity } = window;
  const opensAtMs = cron ? nextTimeMs(window, moment.nowMs - minutes * 60_000) : -Infinity;
  if (!moment.reached(opensAtMs)) {
    // The Swedish way of writing a time is ISO's, with a space.
    const style = { timeZone, dateStyle: "short", timeStyle: "short" } as const;
    const time = new Date(opensAtMs).toLocaleString("sv", style);
    return blocked("WaitingForWindow", `waiting for update.window to open at ${time} ${timeZone}`);
  }
  moment.wakeAt(opensAtMs + minutes * 60_000);
  const touched = sumCounts(old.map(({ phase, players }) => (phase === "Ready" ? players : 0)));
  if ((touched === "unknown" ? Infinity : touched) <= maxPlayers) return undefined;
  const few = `at most ${plural(maxPlayers, "player")}`;
  return blocked("WaitingForWindow", `waiting until the old pods have ${few} (update.window)`);
}

/** Returns when it is next due. One that comes while a release is unsettled is left out. */
export function planRestart(group: Group, plan: Plan): GroupStatus["nextRestart"] {
  const { spec, status } = group;
  if (!spec.restart || isDeleted(group)) return undefined;
  const schedule = `${spec.restart.cron} ${spec.restart.timeZone}`;
  const stored = status?.nextRestart;
  if (stored?.schedule === schedule) {
    const dueAtMs = Date.parse(stored.at);
    if (!plan.reached(dueAtMs)) return stored;
    // The annotation names the time, so a crash before the status is stored restarts nothing twice.
    const mark = dueAtMs / 1000;
    const { releases = [] } = status ?? {};
    const isSettled =
      ["Good", "Watched", "Rejected"].includes(releases[0]?.stage ?? "") &&
      !isSpecRejected(releases);
    if (!(Number(restartsOf(group)) >= mark) && isSettled) {
      const annotations = {
        [Annotation.restarts]: String(mark),
        ...changedBy("spec.restart", plan.nowMs),
      };
      const notice = note(group, "Restarted", "spec.restart is due");
      plan.patchIfUnchanged(group, { metadata: { annotations } }, notice);
      return stored;
    }
  }
  const nextAtMs = nextTimeMs(spec.restart, plan.nowMs);
  plan.wakeAt(nextAtMs);
  return { at: timeOf(nextAtMs), schedule };
}
