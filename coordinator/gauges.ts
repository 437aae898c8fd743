// The coordinator's gauges, each read from its state when it is scraped.
import type { X509Certificate } from "node:crypto";
import { BlindSpot } from "../model/api/disconnects.ts";
import type { HistoryStatus } from "../model/api/history.ts";
import { type PlayerCount, StayReason, sumCounts } from "../model/link/observations.ts";
import { mayHavePlayers, type NetworkView } from "../model/api/views.ts";
import type { Clock } from "../runtime/clock.ts";
import { countOf, type Metrics, type Sample } from "../runtime/metrics.ts";
import { slices } from "../runtime/slices.ts";
import type { Proxy } from "./sessions/proxy.ts";
import type { NetworkState } from "./roster/state.ts";
import { whyNotForced } from "./transfers/eligibility.ts";

export interface GaugeSource {
  clock: Clock;
  /** Those that the operator has described. */
  networks(): NetworkState[];
  /** Without its servers. */
  outline(namespace: string): NetworkView;
  playersByGroup(namespace: string): [group: string, players: PlayerCount][];
  blindSpots(namespace: string): BlindSpot[];
  hasOperator(): boolean;
  history(): HistoryStatus | undefined;
}

type Tally = Map<StayReason, number>;

const GROUP = ["namespace", "group"] as const;
type Group = Record<(typeof GROUP)[number], string>;

export function addGauges(metrics: Metrics, source: GaugeSource): void {
  const views = () => source.networks().map(({ namespace }) => source.outline(namespace));
  const proxyGroups = () =>
    source.networks().flatMap((state) =>
      (state.topology?.proxyGroups ?? []).map(({ name: group }) => ({
        labels: { namespace: state.namespace, group },
        proxies: state.proxiesOf(group),
        state,
      })),
    );
  // Two gauges of one scrape share it.
  let tallying: Promise<{ labels: Group; tally: Tally }[]> | undefined;
  const tallyAll = async () => {
    const tallies = [];
    for (const { labels, proxies, state } of proxyGroups())
      tallies.push({ labels, tally: await tallyStaying(state, proxies, source.clock) });
    return tallies;
  };
  const staying = () => (tallying ??= tallyAll().finally(() => (tallying = undefined)));

  metrics.gauge({
    name: "usher_history_waiting_rows",
    help: "Rows that the history's database has yet to take.",
    labelNames: [],
    read: () => [[{}, source.history()?.waitingRows]],
  });
  metrics.gauge({
    name: "usher_history_lost_rows",
    help: "Rows that this coordinator could not record.",
    labelNames: [],
    read: () => [[{}, source.history()?.lostRows]],
  });
  metrics.gauge({
    name: "usher_group_players",
    help: "Players on a group's proxies or servers. Absent while they cannot be counted.",
    labelNames: [...GROUP, "role"],
    read: () => views().flatMap((view) => playersByGroup(view, source)),
  });
  metrics.gauge({
    name: "usher_proxy_players",
    help: "Players on a proxy, or on their way from it. Absent while its agent is not heard.",
    labelNames: [...GROUP, "proxy"],
    read: () =>
      views().flatMap(({ namespace, proxyGroups: groups }) =>
        groups
          .flatMap(({ proxies }) => proxies)
          .map(({ group, name, players }) => [{ namespace, group, proxy: name }, known(players)]),
      ),
  });
  metrics.gauge({
    name: "usher_queue_players",
    help: "Players who wait in a group's queue. The network's own has an empty group.",
    labelNames: GROUP,
    read: () =>
      views().flatMap(({ namespace, queued, serverGroups }) =>
        [{ name: "", queued }, ...serverGroups.filter(({ hasQueue }) => hasQueue)].map((line) => [
          { namespace, group: line.name },
          line.queued ?? 0,
        ]),
      ),
  });
  metrics.gauge({
    name: "usher_transfers_queued",
    help: "Players on leaving proxies who wait only for their turn.",
    labelNames: GROUP,
    read: async () =>
      (await staying()).map(({ labels, tally }) => [labels, tally.get("Queued") ?? 0]),
  });
  metrics.gauge({
    name: "usher_players_staying",
    help: "Players on leaving proxies who are not to be transferred now.",
    labelNames: [...GROUP, "reason"],
    read: async () =>
      (await staying()).flatMap(({ labels, tally }) =>
        StayReason.exclude(["Queued"]).options.map((reason) => [
          { ...labels, reason },
          tally.get(reason) ?? 0,
        ]),
      ),
  });
  metrics.gauge({
    name: "usher_transfers_in_flight",
    help: "Transfers that have been ordered and have no outcome yet.",
    labelNames: GROUP,
    read: () =>
      proxyGroups().map(({ labels, state }) => [
        labels,
        countOf(state.ledger.open(), (transfer) => state.senderOf(transfer) === labels.group),
      ]),
  });
  metrics.gauge({
    name: "usher_transfers_waiting",
    help: "1 for what holds up a proxy group's transfers. Absent while nothing does.",
    labelNames: [...GROUP, "reason"],
    read: () =>
      views().flatMap(({ namespace, proxyGroups: groups }) =>
        groups.flatMap(({ name: group, transferWait: wait }) =>
          wait ? [[{ namespace, group, reason: wait.reason }, 1]] : [],
        ),
      ),
  });
  metrics.gauge({
    name: "usher_agent_sessions",
    help: "Proxies whose agent is heard.",
    labelNames: GROUP,
    read: () =>
      proxyGroups().map(({ labels, proxies }) => [labels, countOf(proxies, ({ heard }) => heard)]),
  });
  metrics.gauge({
    name: "usher_agent_silence_seconds",
    help: "For how long the agent of a proxy that may have players has not been heard, or 0.",
    labelNames: [...GROUP, "proxy"],
    read() {
      const nowMs = source.clock.nowMs();
      return proxyGroups().flatMap(({ labels, proxies }) =>
        proxies
          .filter(({ topology }) => topology?.hasServed && topology.phase !== "Terminating")
          .map(({ name, silentSinceMs = nowMs }) => [
            { ...labels, proxy: name },
            (nowMs - silentSinceMs) / 1000,
          ]),
      );
    },
  });
  metrics.gauge({
    name: "usher_blind_spots",
    help: "Proxies that could be losing players unseen now.",
    labelNames: [...GROUP, "why"],
    read: () =>
      proxyGroups().flatMap(({ labels, proxies }) => {
        const lasting = source
          .blindSpots(labels.namespace)
          .filter(({ proxy, until }) => !until && proxies.some(({ name }) => name === proxy));
        // These two are learned only afterwards.
        return BlindSpot.shape.why
          .exclude(["TooMany", "DoorLost"])
          .options.map((why) => [{ ...labels, why }, countOf(lasting, (spot) => spot.why === why)]);
      }),
  });
  metrics.gauge({
    name: "usher_blind_spot_end_time_seconds",
    help: "When the latest blind spot ended: now while one lasts, and 0 if there has been none.",
    labelNames: ["namespace"],
    read: () =>
      source.networks().map(({ namespace }) => {
        const endsMs = source
          .blindSpots(namespace)
          .map(({ until }) => (until ? Date.parse(until) : source.clock.nowMs()));
        return [{ namespace }, Math.max(0, ...endsMs) / 1000];
      }),
  });
  metrics.gauge({
    name: "usher_operator_connected",
    help: "1 while the coordinator has a link to the operator.",
    labelNames: [],
    read: () => [[{}, Number(source.hasOperator())]],
  });
}

export function addCertificateGauges(
  metrics: Metrics,
  serving: () => X509Certificate | undefined,
): void {
  const bounds = [
    { bound: "start", field: "validFrom", help: "When the serving certificate became valid." },
    { bound: "expiry", field: "validTo", help: "When the serving certificate expires." },
  ] as const;
  for (const { bound, field, help } of bounds) {
    metrics.gauge({
      name: `usher_certificate_${bound}_time_seconds`,
      help,
      labelNames: ["certificate"],
      read() {
        const certificate = serving();
        const labels = { certificate: "coordinator" };
        return [[labels, certificate && Date.parse(certificate[field]) / 1000]];
      },
    });
  }
}

function playersByGroup(view: NetworkView, source: GaugeSource): Sample<keyof Group | "role">[] {
  const { namespace } = view;
  const sample = (group: string, role: string, players: PlayerCount) =>
    [{ namespace, group, role }, known(players)] satisfies Sample<keyof Group | "role">;
  return [
    ...view.proxyGroups.map(({ name, proxies }) =>
      sample(
        name,
        "proxy",
        sumCounts(proxies.filter(mayHavePlayers).map(({ players }) => players)),
      ),
    ),
    ...source.playersByGroup(namespace).map(([group, players]) => sample(group, "server", players)),
  ];
}

/** It walks every player on a leaving proxy, so agents are answered between proxies. */
async function tallyStaying(state: NetworkState, proxies: Proxy[], clock: Clock): Promise<Tally> {
  const tally: Tally = new Map();
  const rest = slices(clock);
  for (const proxy of proxies.filter(({ isLeaving }) => isLeaving)) {
    await rest();
    const policy = state.transferPolicyOf(proxy);
    const moving = state.movingOn(proxy.name);
    for (const player of state.roster.standingsOn(proxy.name)) {
      if (moving.has(player.connection)) continue;
      const reason = whyNotForced(player, state.servers.get(player.server), policy) ?? "Queued";
      tally.set(reason, (tally.get(reason) ?? 0) + 1);
    }
  }
  return tally;
}

function known(count: PlayerCount): number | undefined {
  return count === "unknown" ? undefined : count;
}
