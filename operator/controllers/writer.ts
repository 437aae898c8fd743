import { type Cluster, isOutdated, refusalOf } from "../../cluster/cluster.ts";
import type { EventRecorder } from "../../cluster/events.ts";
import { messageOf } from "../../model/errors.ts";
import type { ToCoordinator } from "../../model/link.ts";
import type { Runtime } from "../../runtime/index.ts";
import { type Action, warning } from "../decide/plan.ts";
import type { OperatorMetrics } from "../metrics.ts";
import type { Caches } from "./caches.ts";
import { Casualties } from "./casualties.ts";
import { write } from "./write.ts";

/** Carries out actions, and lays their results over the caches. */
export class Writer {
  private readonly casualties: Casualties;

  constructor(
    private readonly cluster: Cluster,
    private readonly caches: Caches,
    private readonly events: EventRecorder,
    private readonly metrics: OperatorMetrics,
    private readonly runtime: Runtime,
    private readonly tell: (message: ToCoordinator) => void,
  ) {
    this.casualties = new Casualties(runtime.clock);
  }

  async perform(action: Action): Promise<void> {
    const { namespace } = ("owner" in action ? action.owner : action.object).metadata;
    try {
      const result = await write(action, this.cluster, this.runtime.random);
      if (result) this.caches.holding(result)?.wrote(result);
      else if (action.type === "delete") this.caches.holding(action.object)?.deleted(action.object);
    } catch (error) {
      this.metrics.wrote(namespace, isOutdated(error) ? "outdated" : "failed");
      if (!isOutdated(error)) this.reportFailure(action, error);
      throw error;
    }
    this.metrics.wrote(namespace, "stored");
    const { notice } = action;
    if (!notice) return;
    this.events.record(notice);
    if (!notice.disconnected) return;
    const players = this.casualties.add(namespace, notice.disconnected);
    this.metrics.disconnectedAtDeadline(namespace, { group: notice.disconnected.group, players });
    this.tell({ type: "disconnected", namespace, players });
  }

  private reportFailure(action: Action, error: unknown): void {
    if ("owner" in action) {
      this.events.record(
        warning(action.owner, "FailedCreate", refusalOf(error) ?? messageOf(error)),
      );
      return;
    }
    const { kind, metadata } = action.object;
    const { namespace, name } = metadata;
    this.runtime.log.warn(
      { namespace, kind, name, write: action.type, cause: messageOf(error) },
      "write failed",
    );
  }
}
