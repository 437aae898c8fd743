// Takes one proxy from its start into the Service, and from its drain to its end.
import { timeOf } from "../../model/resources/meta.ts";
import {
  annotatedTimeMs,
  Annotation,
  describeExit,
  hasExited,
  isServing,
  Label,
  podReadySinceMs,
  stuckMessage,
} from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { LeaveReason } from "../../model/resources/server.ts";
import { deadlineNotice, isPastDeadline } from "./deadline.ts";
import type { ProxyMember } from "./members.ts";
import { type Consequence, note, type Plan, warning } from "./plan.ts";
import type { Seen } from "./snapshot.ts";

/** Long enough for Velocity to close its connections and for plugins to save. */
const STOP_GRACE_SECONDS = 20;
/** Time to name a deleted pod's last players, before its preStop hook gives up by itself. */
const BEFORE_KILL_MS = 7_000;

/** Returns whether it planned a write, in which case the roll leaves the proxy alone in this pass. */
export function tendProxy(
  proxy: ProxyMember,
  group: ProxyGroup,
  seen: Seen | undefined,
  plan: Plan,
): boolean {
  const before = plan.actions.length;
  const { pod, phase } = proxy;
  if (phase === "Failed") {
    if (proxy.drain) plan.delete(pod);
    else if (failedAtMs(proxy) === undefined) fail(proxy, group, describeExit(pod), plan);
  } else if (phase === "Terminating") {
    if (proxy.drain) giveUpAtDeadline(proxy, group, seen, plan);
    else markLeaving(proxy, "Deleted", plan);
  } else if (phase === "Draining") {
    tendDrain(proxy, group, seen, plan);
  } else if (!isServing(pod)) {
    tendStart(proxy, group, plan);
  }
  return plan.actions.length > before;
}

export function failedAtMs({ pod }: ProxyMember): number | undefined {
  return annotatedTimeMs(pod, Annotation.failedAt);
}

export function beginDrain(
  proxy: ProxyMember,
  group: ProxyGroup,
  reason: LeaveReason,
  plan: Plan,
): void {
  markLeaving(proxy, reason, plan, note(group, "Draining", `${proxy.name} is leaving: ${reason}`));
}

/** When a proxy is stopped with players still on it, unless its count becomes unreadable first. */
export function drainDeadlineMs(proxy: ProxyMember, { spec }: ProxyGroup): number {
  const { drain, departingSinceMs = Infinity } = proxy;
  if (!drain) return Infinity;

  const staleSeconds = spec.update.maxStaleSeconds || Infinity;
  return Math.min(
    drain.startedAtMs + staleSeconds * 1000,
    lastMomentMs(proxy),
    Math.max(drain.startedAtMs, departingSinceMs) + spec.drain.timeoutSeconds * 1000,
  );
}

/** Since when its agent has been silent, on a clock that starts again with either service. */
export function silentSinceMs(proxy: ProxyMember, seen: Seen | undefined): number {
  return Math.max(proxy.seen?.silentSinceMs ?? Infinity, seen?.sinceMs ?? Infinity);
}

/** A deleted pod's timestamp is the end of its grace period. */
function lastMomentMs({ pod: { metadata } }: ProxyMember): number {
  return metadata.deletionTimestamp
    ? Date.parse(metadata.deletionTimestamp) - BEFORE_KILL_MS
    : Infinity;
}

function tendStart(proxy: ProxyMember, group: ProxyGroup, plan: Plan): void {
  const { pod, seen } = proxy;
  const { timeoutSeconds, minReadySeconds } = group.spec.startup;
  const readySinceMs = podReadySinceMs(pod);
  if (readySinceMs !== undefined && seen?.tableApplied) {
    if (!plan.reached(readySinceMs + minReadySeconds * 1000)) return;
    const annotations = { [Annotation.servedAt]: timeOf(plan.nowMs) };
    // A drain may have been stored that this view does not show, and must not be undone.
    plan.patch(pod, { metadata: { labels: { [Label.serving]: "true" }, annotations } }, undefined, {
      ifUnchanged: true,
    });
    return;
  }
  // With the coordinator away, a proxy that is up is not to blame for having no table.
  if (readySinceMs !== undefined && !seen) return;
  const beganMs = Date.parse(pod.metadata.creationTimestamp);
  const sinceMs =
    readySinceMs === undefined ? beganMs : Math.max(beganMs, seen?.silentSinceMs ?? plan.nowMs);
  if (!plan.reached(sinceMs + timeoutSeconds * 1000)) return;
  const cause =
    readySinceMs === undefined ? stuckMessage(pod) : "its agent never reached the coordinator";
  fail(proxy, group, `not Ready in ${timeoutSeconds} s${cause ? `: ${cause}` : ""}`, plan);
}

function tendDrain(
  proxy: ProxyMember,
  group: ProxyGroup,
  seen: Seen | undefined,
  plan: Plan,
): void {
  const { pod, players, drain, servedAtMs } = proxy;
  const neverJoined = servedAtMs === undefined && (players === 0 || players === "unknown");
  if (neverJoined || proxy.seen?.empty || drain?.givenUp)
    plan.delete(pod, undefined, { graceSeconds: STOP_GRACE_SECONDS });
  else giveUpAtDeadline(proxy, group, seen, plan);
}

function giveUpAtDeadline(
  proxy: ProxyMember,
  group: ProxyGroup,
  seen: Seen | undefined,
  plan: Plan,
): void {
  const { pod, players, drain } = proxy;
  if (!drain || drain.givenUp || proxy.seen?.empty || proxy.servedAtMs === undefined) return;
  const unreadableSinceMs = Math.max(silentSinceMs(proxy, seen), drain.startedAtMs);
  const deadlineMs = Math.min(
    drainDeadlineMs(proxy, group),
    unreadableSinceMs + group.spec.drain.timeoutSeconds * 1000,
  );
  const isAboutToBeKilled = seen !== undefined && plan.reached(lastMomentMs(proxy));
  if (!isAboutToBeKilled && !isPastDeadline(deadlineMs, players, seen, plan)) return;
  const names = proxy.seen?.staying.map(({ name }) => name) ?? [];
  const notice = deadlineNotice(group, proxy, names);
  plan.patch(
    pod,
    { metadata: { annotations: { [Annotation.givenUpAt]: timeOf(plan.nowMs) } } },
    notice,
  );
}

// One write takes it out of the Service and starts its clock, so no crash can part the two.
function markLeaving(
  { pod }: ProxyMember,
  reason: LeaveReason,
  plan: Plan,
  notice?: Consequence,
): void {
  const annotations = {
    [Annotation.drainStartedAt]: timeOf(plan.nowMs),
    [Annotation.leaveReason]: reason,
  };
  const metadata = { labels: { [Label.serving]: "false" }, annotations };
  plan.patch(pod, { metadata }, notice, { ifUnchanged: true });
}

function fail({ pod, name }: ProxyMember, group: ProxyGroup, message: string, plan: Plan): void {
  const annotations = { [Annotation.failedAt]: timeOf(plan.nowMs), [Annotation.failure]: message };
  const notice = warning(
    group,
    hasExited(pod) ? "ProxyExited" : "StartupTimeout",
    `${name}: ${message}`,
  );
  plan.patch(pod, { metadata: { labels: { [Label.serving]: "false" }, annotations } }, notice, {
    ifUnchanged: true,
  });
}
