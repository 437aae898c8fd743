import type { RequestOptions } from "node:https";
import { checkServerIdentity } from "node:tls";
import { KubeConfig } from "@kubernetes/client-node";
import { openCluster } from "../../../cli/connection/cluster/target.ts";
import { mintToken } from "../../../cli/connection/cluster/tokens.ts";
import { ApiClient } from "../../../cluster/kubernetes/api-client.ts";
import { type Address, formatAddress } from "../../../model/address.ts";
import type { AllocationView } from "../../../model/api/allocation.ts";
import type { DisconnectsView } from "../../../model/api/disconnects.ts";
import { secretValue } from "../../../model/resources/core.ts";
import { systemClock } from "../../../runtime/clock.ts";
import { PATIENCE_MS } from "../until.ts";
import type { ClusterNetwork } from "./cluster-network.ts";
import { type Installation, SYSTEM_NAMESPACE } from "./installation.ts";

export type Answer = Partial<AllocationView> & { error?: { code: string; message: string } };

/** Expects the certificate of the coordinator's Service, also from one of its pods. */
class ServiceConfig extends KubeConfig {
  constructor(private readonly host: string) {
    super();
  }

  override applyToHTTPSOptions(options: RequestOptions): Promise<void> {
    options.checkServerIdentity = (_, certificate) => checkServerIdentity(this.host, certificate);
    return super.applyToHTTPSOptions(options);
  }
}

/** Asks for servers over HTTPS with a client's token, on connections that it keeps alive. */
export class Matchmaker {
  private readonly api: ApiClient;

  private constructor(private readonly config: KubeConfig) {
    this.api = new ApiClient(config, systemClock);
  }

  static async connect(
    usher: Installation,
    network: ClusterNetwork,
    address: Address = usher.coordinator.address,
  ): Promise<Matchmaker> {
    await network.kubectl("wait --for=create serviceaccount/usher-api-write");
    const admin = { kubeconfig: usher.plane.kubeconfig, namespace: network.namespace };
    const { token } = await mintToken(openCluster(admin), "write");
    const tls = await usher.cluster.get("Secret", SYSTEM_NAMESPACE, "usher-tls");
    const config = new ServiceConfig(usher.coordinator.address.host);
    config.loadFromClusterAndUser(
      {
        name: "coordinator",
        server: `https://${formatAddress(address)}`,
        caData: btoa(secretValue(tls, "ca.crt")!),
        skipTLSVerify: false,
      },
      { name: "matchmaker", token },
    );
    return new Matchmaker(config);
  }

  /** Resolves to one with the same token, and a connection of its own that is open already. */
  async another(): Promise<Matchmaker> {
    const other = new Matchmaker(this.config);
    await other.api.call({ method: "GET", path: "/v1/allocations" });
    return other;
  }

  /** Rejects only if there is no answer. Nobody will join, so the claim does not time out. */
  async allocate(group: string, idempotencyKey: string): Promise<Answer> {
    const { text } = await this.api.relay({
      method: "POST",
      path: "/v1/allocations",
      body: { groups: [group], idempotencyKey, claimTimeoutSeconds: 0 },
      deadlineMs: PATIENCE_MS,
    });
    return JSON.parse(text);
  }

  /** Rejects if no leader answers in time. */
  disconnects({ namespace }: ClusterNetwork, deadlineMs: number): Promise<DisconnectsView> {
    const path = `/v1/networks/${namespace}/disconnects`;
    return this.api.call({ method: "GET", path, deadlineMs });
  }

  close(): void {
    this.api.close();
  }
}
