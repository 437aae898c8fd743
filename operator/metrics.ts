import { Metrics, withEach } from "../runtime/metrics.ts";
import { addGauges, type GaugeSource, proxyGroupsOf, serverGroupsOf } from "./gauges.ts";

/** `outdated`: the object had changed meanwhile, and the next pass decides again. */
const WRITE_OUTCOMES = ["stored", "outdated", "failed"] as const;

export class OperatorMetrics extends Metrics {
  private readonly disconnected = this.counter({
    name: "usher_players_disconnected_total",
    help: "Players whom Usher disconnected.",
    labelNames: ["namespace", "group", "reason"],
    series: () => withEach(this.groups(), "reason", ["DrainDeadline"]),
  });

  readonly reconciled = this.histogram({
    name: "usher_reconcile_duration_seconds",
    help: "Time for one pass over a namespace, its writes included.",
    labelNames: ["namespace"],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    series: () => this.namespaces(),
  });

  private readonly writes = this.counter({
    name: "usher_writes_total",
    help: "The operator's writes to the cluster.",
    labelNames: ["namespace", "outcome"],
    series: () => withEach(this.namespaces(), "outcome", WRITE_OUTCOMES),
  });

  constructor(private readonly source: GaugeSource) {
    super("operator", source.clock);
    addGauges(this, source);
  }

  disconnectedAtDeadline(
    namespace: string,
    { group, players }: { group: string; players: number },
  ): void {
    this.disconnected({ namespace, group, reason: "DrainDeadline" }, players);
  }

  wrote(namespace: string, outcome: (typeof WRITE_OUTCOMES)[number]): void {
    this.writes({ namespace, outcome });
  }

  private namespaces() {
    return this.source.networks().map(({ namespace }) => ({ namespace }));
  }

  private groups() {
    const groups = [...proxyGroupsOf(this.source), ...serverGroupsOf(this.source)];
    return groups.map(({ labels }) => labels);
  }
}
