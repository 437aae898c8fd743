import { Counter, Histogram, Registry } from "prom-client";
import type { TransferOutcome } from "../model/view.ts";
import type { Transfer } from "./transfers/ledger.ts";

export class CoordinatorMetrics {
  readonly registry = new Registry();

  private readonly transfers = new Counter({
    name: "usher_transfers_total",
    help: "Transfers that have ended.",
    labelNames: ["namespace", "group", "kind", "outcome"],
    registers: [this.registry],
  });

  private readonly duration = new Histogram({
    name: "usher_transfer_duration_seconds",
    help: "Time from the order of a transfer until the player is on a server again.",
    labelNames: ["namespace", "group", "kind"],
    buckets: [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30],
    registers: [this.registry],
  });

  private readonly disconnected = new Counter({
    name: "usher_players_disconnected_total",
    help: "Players whom Usher disconnected.",
    labelNames: ["namespace", "group", "reason"],
    registers: [this.registry],
  });

  transferEnded(
    namespace: string,
    { group, kind, sentAtMs }: Transfer,
    outcome: TransferOutcome,
    nowMs: number,
  ): void {
    this.transfers.inc({ namespace, group, kind, outcome });
    if (outcome === "lost") this.disconnected.inc({ namespace, group, reason: "TransferLost" });
    else if (outcome !== "ignored")
      this.duration.observe({ namespace, group, kind }, (nowMs - sentAtMs) / 1000);
  }
}
