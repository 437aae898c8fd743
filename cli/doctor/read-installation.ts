// Reads an installation with the user's own rights. What they do not cover comes back as Unread.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { type KubernetesCluster, unlessMissing } from "../../cluster/kubernetes/driver.ts";
import { kubernetesLease } from "../../cluster/kubernetes/lease.ts";
import { secretValue } from "../../model/resources/core.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { certificatesIn } from "../../operator/tls/renewal.ts";
import { packageFile } from "../../runtime/package.ts";
import { unread } from "./finding.ts";
import type { Crd, InstallationFacts, Release } from "./installation.ts";

const SHIPPED_CRDS = packageFile("deploy/crds");
const OPERATOR = "app.kubernetes.io/name=usher,app.kubernetes.io/component=operator";

interface Deployment extends Stored {
  spec: { template: { spec: { containers: { name: string; args?: string[] }[] } } };
}

export async function readInstallation(
  cluster: KubernetesCluster,
  namespace: string,
): Promise<InstallationFacts> {
  const [crds, releases, nodes] = await Promise.all([
    Promise.all(readdirSync(SHIPPED_CRDS).map((file) => readCrd(cluster, file))),
    readReleases(cluster).catch(unread),
    cluster.list("Node", undefined).catch(unread),
  ]);
  return { namespace, crds, releases, nodes, nowMs: Date.now() };
}

async function readCrd({ api }: KubernetesCluster, file: string): Promise<Crd> {
  const shipped = parse(readFileSync(`${SHIPPED_CRDS}/${file}`, "utf8")) as Stored;
  const { name } = shipped.metadata;
  const path = `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${name}`;
  const installed = await api
    .call<object>({ method: "GET", path })
    .catch(unlessMissing)
    .catch(unread);
  return { name, shipped, installed };
}

async function readReleases(cluster: KubernetesCluster): Promise<Release[]> {
  const path = `/apis/apps/v1/deployments?labelSelector=${encodeURIComponent(OPERATOR)}`;
  const { items } = await cluster.api.call<{ items: Deployment[] }>({ method: "GET", path });
  return Promise.all(items.map((deployment) => readRelease(cluster, deployment)));
}

async function readRelease(
  cluster: KubernetesCluster,
  { metadata, spec }: Deployment,
): Promise<Release> {
  const { namespace } = metadata;
  const args = spec.template.spec.containers
    .flatMap((container) => container.args ?? [])
    .flatMap((arg) => arg.split("="));
  const valuesOf = (flag: string) => args.filter((_, index) => args[index - 1] === flag);
  const leaseOf = (name: string) =>
    kubernetesLease(cluster.api, namespace, name).read().catch(unread);
  const [tlsSecret = "usher-tls"] = valuesOf("--tls-secret");
  const [operator, coordinator, certificate] = await Promise.all([
    leaseOf("usher-operator"),
    leaseOf("usher-coordinator"),
    cluster.get("Secret", namespace, tlsSecret).then((secret) => {
      const [leaf] = certificatesIn(secretValue(secret, "tls.crt") ?? "");
      return leaf && { fromMs: Date.parse(leaf.validFrom), toMs: Date.parse(leaf.validTo) };
    }, unread),
  ]);
  return {
    namespace,
    watched: valuesOf("--watch-namespace"),
    drainTaints: valuesOf("--drain-taint"),
    leases: { operator, coordinator },
    tlsSecret,
    certificate,
  };
}
