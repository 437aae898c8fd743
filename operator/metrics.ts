import { Counter, Gauge, Registry } from "prom-client";
import type { NetworkTopology } from "../model/topology.ts";

export class OperatorMetrics {
  readonly registry = new Registry();

  private readonly disconnected = new Counter({
    name: "usher_players_disconnected_total",
    help: "Players whom Usher disconnected.",
    labelNames: ["namespace", "group", "reason"],
    registers: [this.registry],
  });

  constructor(networks: () => NetworkTopology[]) {
    const paused = new Gauge({
      name: "usher_transfers_paused",
      help: "1 while a proxy group's transfers are paused because they were not landing.",
      labelNames: ["namespace", "group"],
      registers: [this.registry],
      collect() {
        paused.reset();
        for (const { namespace, proxyGroups } of networks()) {
          for (const { name, transferPause } of proxyGroups)
            paused.set({ namespace, group: name }, Number(transferPause?.active === true));
        }
      },
    });
    const gauges = [
      { name: "in_flight", state: "Begun", help: "Groups that hold a changeover place." },
      {
        name: "waiting",
        state: "Waiting",
        help: "Groups that wait for a place or an earlier stage.",
      },
    ];
    for (const { name, state, help } of gauges) {
      const gauge = new Gauge({
        name: `usher_network_changeovers_${name}`,
        help,
        labelNames: ["namespace", "network"],
        registers: [this.registry],
        collect() {
          gauge.reset();
          for (const { namespace, name: network, proxyGroups, serverGroups } of networks()) {
            const groups = [...proxyGroups, ...serverGroups].filter(
              ({ changeover }) => changeover === state,
            );
            gauge.set({ namespace, network }, groups.length);
          }
        },
      });
    }
  }

  disconnectedAtDeadline(
    namespace: string,
    { group, players }: { group: string; players: number },
  ): void {
    this.disconnected.inc({ namespace, group, reason: "DrainDeadline" }, players);
  }
}
