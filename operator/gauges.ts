// The operator's gauges, each read from what is stored when it is scraped.
import { Changeover } from "../model/resources/group.ts";
import type { Group } from "../model/resources/kinds.ts";
import { ProxyPhase } from "../model/resources/proxy-group.ts";
import { isRoutable, ServerPhase } from "../model/resources/server.ts";
import type { NetworkTopology, ProxyTopology, ServerTopology } from "../model/topology.ts";
import { isStale } from "../model/view.ts";
import type { Clock } from "../runtime/clock.ts";
import { countOf, type Metrics } from "../runtime/metrics.ts";
import { conditionOf } from "./decide/conditions.ts";

export interface GaugeSource {
  clock: Clock;
  networks(): NetworkTopology[];
  groups(namespace: string): Group[];
}

type Member = ProxyTopology | ServerTopology;

const GROUP = ["namespace", "group"] as const;
const GROUP_AND_ROLE = [...GROUP, "role"] as const;

export function addGauges(metrics: Metrics, source: GaugeSource): void {
  addMemberGauges(metrics, source);
  addRollGauges(metrics, source);
  addFailureGauges(metrics, source);
}

export function proxyGroupsOf(source: GaugeSource) {
  return source.networks().flatMap(({ namespace, proxyGroups, proxies }) =>
    proxyGroups.map((group) => ({
      ...group,
      labels: { namespace, group: group.name },
      members: proxies.filter((proxy) => proxy.group === group.name),
    })),
  );
}

export function serverGroupsOf(source: GaugeSource) {
  return source.networks().flatMap(({ namespace, serverGroups, servers }) =>
    serverGroups.map((group) => ({
      ...group,
      labels: { namespace, group: group.name },
      members: servers.filter((server) => server.group === group.name),
    })),
  );
}

function addMemberGauges(metrics: Metrics, source: GaugeSource): void {
  const kinds = [
    { kind: "proxies", groupsOf: proxyGroupsOf, phases: ProxyPhase.options },
    { kind: "servers", groupsOf: serverGroupsOf, phases: ServerPhase.options },
  ];
  for (const { kind, groupsOf, phases } of kinds) {
    metrics.gauge({
      name: `usher_${kind}`,
      help: `A group's ${kind} in each phase.`,
      labelNames: [...GROUP, "phase"],
      read: () =>
        groupsOf(source).flatMap(({ labels, members }) =>
          phases.map((phase) => [
            { ...labels, phase },
            countOf<Member>(members, (member) => member.phase === phase),
          ]),
        ),
    });
  }
  metrics.gauge({
    name: "usher_doors_closed",
    help: "Servers whose door is closed.",
    labelNames: GROUP,
    read: () =>
      serverGroupsOf(source).map(({ labels, members }) => [
        labels,
        countOf(members, ({ door, phase }) => door === "Closed" && isRoutable(phase)),
      ]),
  });
  metrics.gauge({
    name: "usher_servers_allocated",
    help: "Servers that an allocation holds.",
    labelNames: GROUP,
    read: () =>
      serverGroupsOf(source).map(({ labels, members }) => [
        labels,
        countOf(members, ({ allocation }) => allocation),
      ]),
  });
}

function addRollGauges(metrics: Metrics, source: GaugeSource): void {
  const groups = () => [
    ...proxyGroupsOf(source).map((group) => ({
      ...group,
      labels: { ...group.labels, role: "proxy" },
    })),
    ...serverGroupsOf(source).map((group) => ({
      ...group,
      labels: { ...group.labels, role: "server" },
    })),
  ];
  metrics.gauge({
    name: "usher_transfers_paused",
    help: "1 while a proxy group's transfers are paused because they were not landing.",
    labelNames: GROUP,
    read: () =>
      proxyGroupsOf(source).map(({ labels, transferPause }) => [
        labels,
        Number(transferPause?.active === true),
      ]),
  });
  const places = [
    { name: "in_flight", state: "Begun", help: "Groups that hold a changeover place." },
    {
      name: "waiting",
      state: "Waiting",
      help: "Groups that wait for a place or an earlier stage.",
    },
  ];
  for (const { name, state, help } of places) {
    metrics.gauge({
      name: `usher_network_changeovers_${name}`,
      help,
      labelNames: ["namespace", "network"],
      read: () =>
        source
          .networks()
          .map(({ namespace, name: network, proxyGroups, serverGroups }) => [
            { namespace, network },
            countOf([...proxyGroups, ...serverGroups], ({ changeover }) => changeover === state),
          ]),
    });
  }
  metrics.gauge({
    name: "usher_group_changeover",
    help: "1 for the state that a group's changeover is in, and 0 for the others.",
    labelNames: [...GROUP_AND_ROLE, "state"],
    read: () =>
      groups().flatMap(({ labels, changeover }) =>
        Changeover.options.map((state) => [{ ...labels, state }, Number(changeover === state)]),
      ),
  });
  metrics.gauge({
    name: "usher_group_waiting",
    help: "1 for what a group waits for. Absent while it waits for nothing.",
    labelNames: [...GROUP_AND_ROLE, "reason"],
    read: () =>
      groups().flatMap(({ labels, wait }) =>
        wait ? [[{ ...labels, reason: wait.reason }, 1]] : [],
      ),
  });
  metrics.gauge({
    name: "usher_group_stale_pods",
    help: "Pods that do not run their group's current spec.",
    labelNames: GROUP_AND_ROLE,
    read: () =>
      groups().map((group) => [
        group.labels,
        countOf<Member>(
          group.members,
          (member) =>
            isStale(member, group) && member.phase !== "Failed" && member.phase !== "Sleeping",
        ),
      ]),
  });
  metrics.gauge({
    name: "usher_drain_age_seconds",
    help: "For how long a group's oldest leaving pod has been Retiring, or Draining, or 0.",
    labelNames: GROUP_AND_ROLE,
    read() {
      const nowMs = source.clock.nowMs();
      return groups().map(({ labels, members }) => [
        labels,
        (nowMs - Math.min(nowMs, ...members.map(leavingSinceMs))) / 1000,
      ]);
    },
  });
}

function addFailureGauges(metrics: Metrics, source: GaugeSource): void {
  const groups = () =>
    source.networks().flatMap(({ namespace }) =>
      source.groups(namespace).map((group) => {
        const role = group.kind === "ProxyGroup" ? "proxy" : "server";
        return { group, labels: { namespace, group: group.metadata.name, role } };
      }),
    );
  metrics.gauge({
    name: "usher_group_start_failures",
    help: "A group's failed starts in a row.",
    labelNames: GROUP_AND_ROLE,
    read: () =>
      groups().map(({ labels, group }) => [labels, group.status?.startFailures?.count ?? 0]),
  });
  metrics.gauge({
    name: "usher_group_refused",
    help: "1 while a group is not accepted, and so gets no new pods.",
    labelNames: GROUP_AND_ROLE,
    read: () =>
      groups().map(({ labels, group }) => [
        labels,
        Number(conditionOf(group, "Accepted")?.status === "False"),
      ]),
  });
}

function leavingSinceMs(member: Member): number {
  if (!("phaseBeganMs" in member)) return member.drain?.startedAtMs ?? Infinity;
  const isLeaving = member.phase === "Retiring" || member.phase === "Draining";
  return isLeaving ? member.phaseBeganMs : Infinity;
}
