import { ClusterError } from "../../cluster/cluster.ts";
import { RETRY } from "../../cluster/work-queue.ts";
import type { ClaimOrder } from "../../model/allocation.ts";
import { UsherError } from "../../model/errors.ts";
import type { NetworkTopology, ServerTopology } from "../../model/topology.ts";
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
import type { Bursts } from "./bursts.ts";

const TRIES = 11;

export interface ClaimHost {
  runtime: Runtime;
  /** Throws if the namespace holds no network. */
  read(namespace: string): Snapshot;
  perform(action: Action): Promise<void>;
  /** By namespace. Whoever holds it may decide how many servers a group has. */
  sizing: Lock;
  bursts: Bursts;
}

/** Stores claims, each with one write, and without waiting for a pass over the whole network. */
export class Claims {
  private readonly byName = new Lock();
  private readonly warmUnderWay = new Set<ClaimOrder>();

  constructor(private readonly host: ClaimHost) {}

  /** Resolves to the server that holds the claim, once that is stored. */
  async store(order: ClaimOrder): Promise<ServerTopology> {
    const { namespace, name, warm } = order;
    const { sizing, bursts } = this.host;
    const persist = () => this.persist(order);
    if (warm) this.warmUnderWay.add(order);
    try {
      return await this.byName.run(`${namespace}/${name}`, () =>
        warm ? bursts.include(persist) : sizing.run(namespace, persist),
      );
    } finally {
      this.warmUnderWay.delete(order);
    }
  }

  /**
   * Keeps a server closed while a claim on it may yet land. The coordinator that fenced it may have
   * given up on the reply or been replaced, and would let a stranger in.
   */
  over(network: NetworkTopology): NetworkTopology {
    const fenced = new Set<string | undefined>();
    for (const { namespace, warm } of this.warmUnderWay)
      if (namespace === network.namespace) fenced.add(warm?.server);
    const servers = network.servers.map((server) =>
      fenced.has(server.name) ? { ...server, guestsOnly: true } : server,
    );
    return { ...network, servers };
  }

  private async persist(order: ClaimOrder): Promise<ServerTopology> {
    const { clock, random } = this.host.runtime;
    const suffix = randomId(random, 5);
    for (let tries = 1; ; tries++) {
      const { server, action, isFirstOfTwo } = decideClaim(
        order,
        this.host.read(order.namespace),
        clock.nowMs(),
        suffix,
      );
      try {
        if (action) await this.host.perform(action);
        if (isFirstOfTwo) continue;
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
