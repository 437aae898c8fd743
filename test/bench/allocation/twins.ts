// The baseline: copies of Servers, under a copy of their CRD that Usher does not watch.
import { readFileSync } from "node:fs";
import { KubeConfig } from "@kubernetes/client-node";
import { parse } from "yaml";
import { ApiClient } from "../../../cluster/kubernetes/api-client.ts";
import type { Server } from "../../../model/resources/server.ts";
import { systemClock } from "../../../runtime/clock.ts";
import type { ControlPlane } from "../../support/control-plane/control-plane.ts";

const GROUP = "twins.example.com";
const CRD = new URL("../../../deploy/crds/servers.yaml", import.meta.url);
const PATH = `/apis/${GROUP}/v1alpha1/namespaces/default/servers`;

export class Twins {
  private patches = 0;

  private constructor(
    private readonly api: ApiClient,
    private readonly plane: ControlPlane,
    private readonly names: string[],
  ) {}

  /** They are patched by a ServiceAccount, which is authorized and audited as the operator is. */
  static async of(servers: Server[], plane: ControlPlane): Promise<Twins> {
    const kubectl = (line: string) => plane.kubectl(line.split(" "));
    const crd = parse(readFileSync(CRD, "utf8"));
    const resource = `servers.${GROUP}`;
    await plane.apply({
      ...crd,
      metadata: { name: resource },
      spec: { ...crd.spec, group: GROUP },
    });
    await kubectl(`wait --for=condition=Established crd/${resource}`);
    await kubectl(`create role twins --verb=* --resource=${resource},${resource}/status`);
    await kubectl("create rolebinding twins --role=twins --serviceaccount=default:default");
    const config = new KubeConfig();
    config.loadFromString(plane.kubeconfigFor((await kubectl("create token default")).trim()));
    const api = new ApiClient(config, systemClock);

    const type = { apiVersion: `${GROUP}/v1alpha1`, kind: "Server" };
    await Promise.all(
      servers.map(async ({ metadata: { name, labels, finalizers }, spec, status }) => {
        const body = { ...type, metadata: { name, labels, finalizers }, spec };
        await api.call({ method: "POST", path: PATH, body });
        await api.call({ method: "PATCH", path: `${PATH}/${name}/status`, body: { status } });
      }),
    );
    return new Twins(
      api,
      plane,
      servers.map(({ metadata }) => metadata.name),
    );
  }

  /** Changes one label, with no precondition. */
  async patch(index: number): Promise<void> {
    const body = { metadata: { labels: { patch: String(++this.patches) } } };
    await this.api.call({ method: "PATCH", path: `${PATH}/${this.names[index]}`, body });
  }

  /** A collection costs the API server as much as a whole burst, on whichever side it falls. */
  async collectGarbage(): Promise<void> {
    await this.plane.kubectl(["get", "--raw", "/debug/pprof/heap?gc=1"]);
  }

  close(): void {
    this.api.close();
  }
}
