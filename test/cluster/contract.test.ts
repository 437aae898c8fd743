import { afterAll, beforeAll } from "vitest";
import { KubernetesCluster } from "../../cluster/kubernetes/driver.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { clusterContract } from "../contract/cluster-contract.ts";
import { ControlPlane } from "../support/control-plane/control-plane.ts";
import { PatientClient } from "../support/control-plane/patient-client.ts";

// A control plane of its own, because no operator or kubelet may act on what the contract makes.
let plane: ControlPlane;
let cluster: KubernetesCluster;
let namespacesMade = 0;

beforeAll(async () => {
  plane = await ControlPlane.start((fresh) => fresh.kubectl(["create", "-f", "deploy/crds"]));
  cluster = new KubernetesCluster(new PatientClient(plane), systemRuntime(silentLogger));
});

afterAll(async () => {
  cluster?.api.close();
  await plane?.stop();
});

clusterContract(() => ({
  cluster,
  async createNamespace() {
    const name = `contract-${++namespacesMade}`;
    await plane.createNamespace(name, "baseline");
    return name;
  },
}));
