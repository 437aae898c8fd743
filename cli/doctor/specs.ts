// Settings that are valid one by one, and still cost players.
import { cleanHostname } from "../../agent/hostname.ts";
import {
  allocatedOnlyFallbacks,
  allocatedOnlyHostnames,
  unknownFallbacks,
} from "../../view/dead-ends.ts";
import { groupsOf, type Snapshot } from "../../operator/decide/snapshot.ts";
import { transferStatus } from "../../operator/decide/proxies/transfers.ts";
import { found, type Outcome, subjectOf } from "./finding.ts";

/** What both defaults leave between the end of a drain and the kill. */
const STOP_SECONDS = 30;

export function judgeRouting({ namespace, proxyGroups, serverGroups }: Snapshot): Outcome[] {
  const routes = serverGroups.flatMap((group) =>
    (group.spec.routing.hostnames ?? []).map((name) => ({ group, host: cleanHostname(name) })),
  );
  return [
    proxyGroups.length === 0 &&
      found("NoProxyGroup", `namespace/${namespace}`, "nobody can join", "apply a ProxyGroup"),
    ...unknownFallbacks({ proxyGroups, serverGroups }).map(({ group, problem }) =>
      found("UnknownFallback", subjectOf(group), problem, "correct the name, or apply that group"),
    ),
    ...routes.map(({ group, host }) => {
      const first = routes.find((route) => route.host === host)?.group ?? group;
      if (first === group) return undefined;
      const problem = `${subjectOf(first)} claims ${host} too, and it can lead to only one`;
      const fix = "remove it from the routing.hostnames of one of them";
      return found("HostnameClaimedTwice", subjectOf(group), problem, fix);
    }),
  ];
}

/** Ordinary routes that lead to a group which takes no ordinary joins. */
export function judgeAllocatedOnly(snapshot: Snapshot): Outcome[] {
  return [
    ...allocatedOnlyFallbacks(snapshot).map(({ group, problem }) =>
      found(
        "FallbackAllocatedOnly",
        subjectOf(group),
        problem,
        "name an ordinary group in its place in routing.fallbackGroups",
      ),
    ),
    ...allocatedOnlyHostnames(snapshot).map(({ group, problem }) =>
      found(
        "HostnameAllocatedOnly",
        subjectOf(group),
        problem,
        "move the name to the routing.hostnames of a lobby",
      ),
    ),
  ];
}

export function judgeImages(snapshot: Snapshot): Outcome[] {
  return groupsOf(snapshot).map((group) => {
    const { image } = group.spec;
    const [, tag = "latest"] = /:([^:/]+)$/.exec(image) ?? [];
    const problem = `${image} can change with no roll, so pods of one group come to differ`;
    const fix = "give image a tag other than latest, or a digest";
    return tag === "latest" && found("ImageUnpinned", subjectOf(group), problem, fix);
  });
}

export function judgeTransfers(snapshot: Snapshot): Outcome[] {
  return snapshot.proxyGroups.map((group) => {
    const { update, drain, expose } = group.spec;
    if (!update.transfer) {
      // Bedrock players are safest in a group that transfers nobody.
      if (expose.extraPorts?.some(({ protocol }) => protocol === "UDP")) return undefined;
      return found(
        "TransfersOff",
        subjectOf(group),
        "a leaving proxy waits for its players to quit, and a deadline disconnects them",
        "turn transfers on:\nupdate: { transfer: {} }",
      );
    }
    const late = transferStatus(
      group,
      { anyLeaving: false, podHash: undefined, serving: [] },
      snapshot,
    ).findings.find(({ type, holds }) => type === "ForcesTooLate" && holds);
    const deadline = Math.min(drain.timeoutSeconds, update.maxStaleSeconds || Infinity);
    const fix = `set it well below ${deadline}, or raise the deadline`;
    return late && found("ForcesTooLate", subjectOf(group), late.message, fix);
  });
}

export function judgeGracePeriods(snapshot: Snapshot): Outcome[] {
  return groupsOf(snapshot).map((group) => {
    const { terminationGracePeriodSeconds: grace, drain } = group.spec;
    return (
      grace <= drain.timeoutSeconds &&
      found(
        "GraceTooShort",
        subjectOf(group),
        `a deleted pod is killed after ${grace} s, and its drain may take ${drain.timeoutSeconds} s`,
        `set terminationGracePeriodSeconds: ${drain.timeoutSeconds + STOP_SECONDS}`,
      )
    );
  });
}
