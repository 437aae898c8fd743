import { type Cluster, isOutdated, refusalOf } from "../../cluster/cluster.ts";
import type { EventRecorder } from "../../cluster/events.ts";
import { messageOf } from "../../model/errors.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { Runtime } from "../../runtime/index.ts";
import { randomSecret } from "../../runtime/random.ts";
import { type Action, warning } from "../decide/plan.ts";
import type { OperatorMetrics } from "../metrics.ts";
import { forwardingSecret } from "../render/objects.ts";
import type { Caches } from "./caches.ts";

/** Carries out actions, and lays their results over the caches. */
export class Writer {
  constructor(
    private readonly cluster: Cluster,
    private readonly caches: Caches,
    private readonly events: EventRecorder,
    private readonly metrics: OperatorMetrics,
    private readonly runtime: Runtime,
  ) {}

  async perform(action: Action): Promise<void> {
    try {
      const result = await this.write(action);
      if (result) this.caches.holding(result)?.wrote(result);
      else if (action.type === "delete") this.caches.holding(action.object)?.deleted(action.object);
    } catch (error) {
      if (!isOutdated(error)) this.reportFailure(action, error);
      throw error;
    }
    const { notice } = action;
    if (!notice) return;
    this.events.record(notice);
    if (notice.disconnected)
      this.metrics.disconnectedAtDeadline(notice.about.metadata.namespace, notice.disconnected);
  }

  private write(action: Action): Promise<Stored | undefined> {
    const { cluster } = this;
    switch (action.type) {
      case "create":
        return cluster.create(action.draft);
      case "storeSecret": {
        const { owner, generation, value = randomSecret(this.runtime.random) } = action;
        return cluster.create(forwardingSecret(owner, generation, value));
      }
      case "patch":
        return cluster.patch(action.object, action.patch, action.options);
      case "setStatus":
        return cluster.setStatus(action.object, action.status);
      case "delete":
        return cluster.delete(action.object, action.options);
    }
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
