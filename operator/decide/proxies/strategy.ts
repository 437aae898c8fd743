// The strategy of a proxy group.
import { blocked } from "../../../model/api/wait.ts";
import { isDeleted } from "../../../model/resources/meta.ts";
import {
  Annotation,
  podUnreadySinceMs,
  unschedulableMessage,
} from "../../../model/resources/pod.ts";
import type { ProxyGroup } from "../../../model/resources/proxy-group.ts";
import type { LeaveReason } from "../../../model/resources/server.ts";
import { type Standing, wasDeferred } from "../group/changeover.ts";
import { publishedAddress } from "../group/companions.ts";
import type { StartOutcome } from "../group/start-failures.ts";
import type { GroupView, Intent, Survey } from "../group/strategy.ts";
import { isStaying, type ProxyMember } from "../members.ts";
import { failedAtMs, isAnyAgentHeard, isHung, silentSinceMs, tendProxy } from "./lifecycle.ts";
import { makeRoom, type Proxy, rollProxies } from "./roll.ts";
import { servingHashes, transferStatus } from "./transfers.ts";

const SILENCE_MS = 30_000;
const WAITS = {
  Current: undefined,
  Stale: blocked("WaitingForReplacement", "waiting for the new proxies to be Ready"),
  Deferred: blocked("WaitingForPlayers", "waiting for the old proxies to empty"),
};

type View = GroupView<ProxyGroup, ProxyMember>;

export function surveyProxies(view: View): Survey {
  const { group, members, podHash, generation, snapshot, plan } = view;
  const isStale = (member: ProxyMember) =>
    podHash !== undefined && (member.podHash !== podHash || member.generation < generation);
  const tended = members.filter((member) => tendProxy(member, group, snapshot.seen, plan));
  const staying = members
    .filter(({ phase }) => isStaying(phase))
    .map((member) => describe(member, isStale(member), view));
  const leaving = members.filter(({ phase }) => phase === "Draining" || phase === "Terminating");
  const replicas = isDeleted(group) ? 0 : group.spec.replicas;
  let progress: Standing["progress"] = "Stale";
  if (!staying.some(({ stale }) => stale)) {
    const isWhole = staying.filter(({ up }) => up).length >= replicas;
    if (!leaving.some(isStale)) progress = "Current";
    else if (isWhole || wasDeferred(group, podHash)) progress = "Deferred";
  }

  return {
    standing: { progress, rotating: staying.some(({ member }) => member.generation < generation) },
    starts: members.filter((member) => !isStale(member)).flatMap(startOf),
    failed: members.flatMap((member) => {
      const atMs = failedAtMs(member);
      return atMs === undefined ? [] : { member, atMs };
    }),
    decide({ mayRoll, mayRetry }) {
      const { create, drain } = rollProxies(staying, replicas, mayRoll);
      const inTheWay = mayRoll && leaving.length === 0 ? makeRoom(staying) : undefined;
      if (inTheWay) drain.set(inTheWay, "Roll");
      if (isDeleted(group)) for (const proxy of staying) drain.set(proxy, "Deleted");
      const intents: Intent[] = [];
      for (const [{ member }, reason] of drain)
        if (!tended.includes(member)) intents.push({ type: "drain", member, reason });
      // A pod that has just failed must be counted before another is started in its place.
      if (mayRetry && !tended.some(({ phase }) => phase === "Failed"))
        for (let i = 0; i < create; i++) intents.push({ type: "start", generation });

      const fleet = { anyLeaving: leaving.length > 0, podHash, serving: servingHashes(members) };
      const { pause, findings, notice } = transferStatus(group, fleet, snapshot);
      const status = { address: publishedAddress(group, members, snapshot), transferPause: pause };
      return {
        intents,
        staying: staying.map((proxy) =>
          isHung(proxy.member, snapshot.seen, plan) ? { ...proxy, up: false } : proxy,
        ),
        needed: replicas,
        wait: WAITS[progress],
        findings,
        status,
        notice,
      };
    },
  };
}

function describe(
  member: ProxyMember,
  stale: boolean,
  view: View,
): Proxy & { member: ProxyMember } {
  const { departingSinceMs = Infinity } = member;
  return {
    member,
    stale,
    up: member.phase === "Ready",
    hasServed: member.servedAtMs !== undefined,
    players: member.players,
    unschedulable: unschedulableMessage(member.pod) !== undefined,
    unwanted: whyUnwanted(member, view),
    overdue: view.plan.reached(departingSinceMs + view.group.spec.drain.timeoutSeconds * 1000),
  };
}

function whyUnwanted(member: ProxyMember, view: View): LeaveReason | undefined {
  const { group, snapshot, plan } = view;
  const { seen } = snapshot;
  if (member.pod.metadata.annotations?.[Annotation.retire] === "true") return "Retired";
  if (isHung(member, seen, plan)) return "Unresponsive";
  if (member.departingSinceMs !== undefined) return "NodeDeparting";
  if (member.servedAtMs === undefined) return undefined;
  const unreadySinceMs = podUnreadySinceMs(member.pod) ?? Infinity;
  if (plan.reached(unreadySinceMs + group.spec.startup.timeoutSeconds * 1000))
    return "Unresponsive";
  if (!plan.reached(silentSinceMs(member, seen) + SILENCE_MS)) return undefined;
  // When no agent is heard, the fault is more likely the coordinator's.
  return isAnyAgentHeard(seen) ? "Unresponsive" : undefined;
}

function startOf(member: ProxyMember): StartOutcome[] {
  if (member.servedAtMs !== undefined) return [{ readyAtMs: member.servedAtMs }];
  const { creationTimestamp, annotations } = member.pod.metadata;
  const failedAt = failedAtMs(member);
  if (failedAt === undefined) return [];
  const message = annotations?.[Annotation.failure] ?? "";
  return [{ createdAtMs: Date.parse(creationTimestamp), failedAtMs: failedAt, message }];
}
