// Usher, installed by Helm on a real control plane, with the process runner as every node's kubelet.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { destination } from "pino";
import { KubernetesCluster, unlessMissing } from "../../../cluster/kubernetes/driver.ts";
import { kubernetesLease } from "../../../cluster/kubernetes/lease.ts";
import { Runner } from "../../../local/runner/runner.ts";
import { formatAddress } from "../../../model/address.ts";
import { isDeleted } from "../../../model/resources/meta.ts";
import { GAME_PORT, hasExited, isPodReady } from "../../../model/resources/pod.ts";
import { systemRuntime } from "../../../runtime/index.ts";
import { createLogger } from "../../../runtime/logger.ts";
import { until } from "../until.ts";
import { nextAddress } from "./addresses.ts";
import { ControlPlane } from "./control-plane.ts";
import { type FrontEnd, openFrontEnd } from "./front-end.ts";
import { Images, type Rewire } from "./images.ts";
import { PatientClient } from "./patient-client.ts";
import { openServiceProxy } from "./service-proxy.ts";

export const SYSTEM_NAMESPACE = "usher-system";
export const SERVICES = ["operator", "coordinator"] as const;
export type ServiceName = (typeof SERVICES)[number];

const CHART = fileURLToPath(new URL("../../../deploy/chart", import.meta.url));
const REPLICAS = 2;

export class Installation {
  private closeServiceProxy?: () => void;

  private constructor(
    readonly plane: ControlPlane,
    /** With an admin's rights. */
    readonly cluster: KubernetesCluster,
    /** The coordinator's Service. */
    readonly coordinator: FrontEnd,
    readonly images: Images,
    private readonly kubelet: Runner,
  ) {}

  /** Resolves once both services have a leader and a standby. */
  static async start({ rewire }: { rewire?: Rewire } = {}): Promise<Installation> {
    const plane = await ControlPlane.start();
    const runtime = systemRuntime(createLogger(destination(join(plane.directory, "kubelet.log"))));
    const cluster = new KubernetesCluster(new PatientClient(plane), runtime);
    const coordinator = await openFrontEnd(cluster, {
      namespace: SYSTEM_NAMESPACE,
      service: "usher-coordinator",
      host: nextAddress(),
    });
    const url = `https://${formatAddress(coordinator.address)}`;
    const images = new Images(plane, cluster, url, rewire);
    const kubelet = new Runner({
      cluster,
      runtime,
      launcher: images,
      takes: ({ spec }) => spec.nodeName !== undefined,
      place: async () => ({ host: nextAddress(), port: GAME_PORT }),
    });
    const installation = new Installation(plane, cluster, coordinator, images, kubelet);
    try {
      await images.pull();
      await plane.createNamespace(SYSTEM_NAMESPACE);
      await installation.helm("install");
      await installation.ready();
      installation.closeServiceProxy = await openServiceProxy(
        plane,
        SYSTEM_NAMESPACE,
        coordinator.address,
        (pod) => images.logOf(pod),
      );
      return installation;
    } catch (error) {
      await installation.stop({ keepLogs: true });
      throw error;
    }
  }

  async stop(options?: { keepLogs: boolean }): Promise<void> {
    this.cluster.api.close();
    this.closeServiceProxy?.();
    this.kubelet.kill();
    await Promise.all([this.kubelet.stop(), this.coordinator.close()]);
    await this.plane.stop(options);
  }

  helm(verb: "install" | "upgrade", ...flags: string[]): Promise<string> {
    return this.plane.helm([verb, "usher", CHART, "--namespace", SYSTEM_NAMESPACE, ...flags]);
  }

  /** Resolves once both services have a leader and a standby, and the leaders are linked. */
  async ready(): Promise<void> {
    for (const service of SERVICES) {
      await until(`a leader and a standby of the ${service}`, async () => {
        const replicas = await this.replicasOf(service);
        return replicas.length === REPLICAS && replicas.includes(await this.leaderOf(service));
      });
    }
    await until("the operator to reach the coordinator", () => this.isLinked());
  }

  /** A kubelet would start a killed replica again in its pod. Here the pod stays, and is replaced. */
  async clearKilledReplicas(): Promise<void> {
    const pods = await this.cluster.list("Pod", SYSTEM_NAMESPACE);
    for (const pod of pods.filter(hasExited)) await this.cluster.delete(pod).catch(unlessMissing);
  }

  /** The names of its pods that are Ready. */
  async replicasOf(service: ServiceName): Promise<string[]> {
    const labelSelector = `app.kubernetes.io/component=${service}`;
    const pods = await this.cluster.list("Pod", SYSTEM_NAMESPACE, { labelSelector });
    return pods
      .filter((pod) => isPodReady(pod) && !isDeleted(pod))
      .map(({ metadata }) => metadata.name);
  }

  /** The name of the pod that holds its Lease, or "". */
  async leaderOf(service: ServiceName): Promise<string> {
    const lease = await kubernetesLease(
      this.cluster.api,
      SYSTEM_NAMESPACE,
      `usher-${service}`,
    ).read();
    return lease?.spec?.holderIdentity ?? "";
  }

  /** Whether the coordinator's leader has logged a session of the operator, and not its end. */
  async isLinked(): Promise<boolean> {
    const leader = await this.leaderOf("coordinator");
    if (!(await this.replicasOf("coordinator")).includes(leader)) return false;
    const log = this.images.logOf(leader);
    const count = (message: string) => log.split(message).length;
    return count("the operator has connected") > count("a session of the operator has ended");
  }

  runs(pod: string): boolean {
    return this.kubelet.processOf(pod)?.isRunning ?? false;
  }

  pidOf(pod: string): number {
    return this.kubelet.processOf(pod)!.pid!;
  }

  signal(pod: string, signal: NodeJS.Signals): void {
    this.kubelet.processOf(pod)!.signal(signal);
  }

  /** Resolves once the cluster knows that it has ended. Its Deployment makes another pod in its place. */
  async signalLeader(service: ServiceName, signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    const name = await this.leaderOf(service);
    this.signal(name, signal);
    await until(
      `the cluster to miss the ${service}`,
      async () => !(await this.replicasOf(service)).includes(name),
    );
  }
}
