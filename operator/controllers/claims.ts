import { ClusterError } from "../../cluster/cluster.ts";
import { RETRY } from "../../cluster/work-queue.ts";
import type { ClaimOrder } from "../../model/allocation.ts";
import { UsherError } from "../../model/errors.ts";
import type { ServerTopology } from "../../model/topology.ts";
import { backoffMs } from "../../runtime/backoff.ts";
import { sleep } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import { Lock } from "../../runtime/lock.ts";
import { randomId } from "../../runtime/random.ts";
import { decideClaim } from "../commands/claim.ts";
import { claimants } from "../decide/claims.ts";
import { serverMember } from "../decide/members.ts";
import type { Action } from "../decide/plan.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import { describeServer } from "../decide/topology.ts";

const TRIES = 11;
/** Claims that come closer together than this are a burst. */
export const BURST_GAP_MS = 20;

export interface ClaimHost {
  runtime: Runtime;
  /** Throws if the namespace holds no network. */
  read(namespace: string): Snapshot;
  perform(action: Action): Promise<void>;
  /** By namespace. Whoever holds it may decide how many servers a group has. */
  sizing: Lock;
}

/** Stores claims, each with one write, and without waiting for a pass over the whole network. */
export class Claims {
  private readonly byName = new Lock();
  private warmUnderWay = 0;
  private lastWarmAtMs = -Infinity;

  constructor(private readonly host: ClaimHost) {}

  get inBurst(): boolean {
    return (
      this.warmUnderWay > 0 ||
      this.host.runtime.clock.monotonicMs() < this.lastWarmAtMs + BURST_GAP_MS
    );
  }

  /** Resolves to the server that holds the claim, once that is stored. */
  store(order: ClaimOrder): Promise<ServerTopology> {
    const { namespace, name, warm } = order;
    return this.byName.run(`${namespace}/${name}`, async () => {
      if (!warm) return this.host.sizing.run(namespace, () => this.persist(order));
      this.warmUnderWay++;
      try {
        return await this.persist(order);
      } finally {
        this.warmUnderWay--;
        this.lastWarmAtMs = this.host.runtime.clock.monotonicMs();
      }
    });
  }

  private async persist(order: ClaimOrder): Promise<ServerTopology> {
    const { clock, random } = this.host.runtime;
    const suffix = randomId(random, 5);
    for (let tries = 1; ; tries++) {
      const { server, action } = decideClaim(
        order,
        this.host.read(order.namespace),
        clock.nowMs(),
        suffix,
      );
      try {
        if (action) await this.host.perform(action);
        if (action?.type === "delete")
          throw new UsherError("WrongPhase", `${server} is still stopping`);
        return this.describe(order.namespace, server);
      } catch (error) {
        // A write with no reply may have landed. Trying the same server again finds that out.
        if (!(error instanceof ClusterError)) throw error;
        if (error.reason === "Refused" || tries === TRIES)
          throw new UsherError("ClusterRefused", error.message);
        await sleep(clock, backoffMs(RETRY, tries));
      }
    }
  }

  private describe(namespace: string, name: string): ServerTopology {
    const snapshot = this.host.read(namespace);
    const server = snapshot.servers.find(({ metadata }) => metadata.name === name);
    if (!server) throw new UsherError("WrongPhase", `${name} is gone`);
    return describeServer(serverMember(server, snapshot), snapshot, claimants([server]));
  }
}
