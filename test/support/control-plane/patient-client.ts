import { KubeConfig } from "@kubernetes/client-node";
import pLimit from "p-limit";
import { ApiClient, type Call } from "../../../cluster/kubernetes/api-client.ts";
import { systemClock } from "../../../runtime/clock.ts";
import type { ControlPlane } from "./control-plane.ts";

/** A call beyond these would pay for a TLS handshake, which a kubelet's one connection does not. */
const CALLS_AT_ONCE = 32;

/** An admin's client that holds its calls while the API server restarts, where a kubelet would retry. */
export class PatientClient extends ApiClient {
  private readonly limit = pLimit(CALLS_AT_ONCE);

  constructor(private readonly plane: ControlPlane) {
    const config = new KubeConfig();
    config.loadFromFile(plane.kubeconfig);
    super(config, systemClock);
  }

  override async call<T>(call: Call): Promise<T> {
    const { restarted } = this.plane;
    await restarted;
    return this.limit(() => super.call<T>(call)).catch((error: unknown) => {
      if (this.plane.restarted === restarted) throw error;
      return this.call<T>(call);
    });
  }
}
