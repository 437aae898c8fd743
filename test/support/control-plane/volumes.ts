// A container's volumes, as folders under a root that stands for its file system.
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { KubernetesCluster } from "../../../cluster/kubernetes/driver.ts";
import { dataOf } from "../../../local/runner/pod-env.ts";
import type { Pod } from "../../../model/resources/core.ts";

type Files = Record<string, string>;

/** The folder of the hostPath volume that a claim is bound to. */
export async function diskOf(
  cluster: KubernetesCluster,
  namespace: string,
  name: string,
): Promise<string> {
  const claim = await cluster.get("PersistentVolumeClaim", namespace, name);
  const path = `/api/v1/persistentvolumes/${claim!.spec.volumeName}`;
  const { spec } = await cluster.api.call({ method: "GET", path });
  await mkdir(spec.hostPath.path, { recursive: true });
  return spec.hostPath.path;
}

export class Volumes {
  constructor(
    private readonly cluster: KubernetesCluster,
    private readonly pod: Pod,
    private readonly root: string,
  ) {}

  private get mounts() {
    return this.pod.spec.containers[0].volumeMounts ?? [];
  }

  /** Writes every mount of the main container. They are not kept up to date. */
  async project(): Promise<void> {
    for (const { name, mountPath } of this.mounts) {
      const volume = this.pod.spec.volumes!.find((candidate) => candidate.name === name);
      if (volume.persistentVolumeClaim)
        await this.attach(volume.persistentVolumeClaim.claimName, mountPath);
      for (const source of volume.projected?.sources ?? [volume]) {
        for (const [path, content] of Object.entries(await this.filesOf(source))) {
          const file = join(this.root, mountPath, path);
          await mkdir(dirname(file), { recursive: true });
          await writeFile(file, content, { mode: 0o600 });
        }
      }
    }
  }

  /** Where a path in a volume is on this machine. Any other text is left as it is. */
  locate(text: string): string {
    const isMounted = this.mounts.some(({ mountPath }) => `${text}/`.startsWith(`${mountPath}/`));
    return isMounted ? join(this.root, text) : text;
  }

  private async attach(claim: string, mountPath: string): Promise<void> {
    const disk = await diskOf(this.cluster, this.pod.metadata.namespace, claim);
    await mkdir(dirname(join(this.root, mountPath)), { recursive: true });
    await symlink(disk, join(this.root, mountPath));
  }

  private async filesOf({ configMap, secret, serviceAccountToken }): Promise<Files> {
    if (serviceAccountToken) {
      return { [serviceAccountToken.path]: await this.requestToken(serviceAccountToken) };
    }
    if (!configMap && !secret) return {};
    const { secretName, name = secretName, optional, items } = configMap ?? secret;
    const kind = configMap ? "ConfigMap" : "Secret";
    const data = await dataOf(kind, { name, optional }, this.pod, this.cluster);
    return items ? Object.fromEntries(items.map(({ key, path }) => [path, data[key]])) : data;
  }

  private async requestToken({ audience, expirationSeconds }): Promise<string> {
    const { metadata, spec } = this.pod;
    const { namespace, name, uid } = metadata;
    const { status } = await this.cluster.api.call<{ status: { token: string } }>({
      method: "POST",
      path: `/api/v1/namespaces/${namespace}/serviceaccounts/${String(spec.serviceAccountName)}/token`,
      body: {
        spec: {
          audiences: audience && [audience],
          expirationSeconds,
          boundObjectRef: { apiVersion: "v1", kind: "Pod", name, uid },
        },
      },
    });
    return status.token;
  }
}
