// What kube-proxy is to a Service. Pods on loopback get no EndpointSlice, so it reads the selector.
import { Cache } from "../../../cluster/cache.ts";
import type { Cluster } from "../../../cluster/cluster.ts";
import { openFrontDoor } from "../../../local/door/front-door.ts";
import type { Address } from "../../../model/address.ts";
import type { Pod, Service } from "../../../model/resources/core.ts";
import { isDeleted } from "../../../model/resources/meta.ts";
import { isPodReady } from "../../../model/resources/pod.ts";
import { silentLogger } from "../../../runtime/logger.ts";

export interface FrontEndOptions {
  namespace: string;
  /** It need not exist yet. */
  service: string;
  host: string;
  proxyProtocol?: boolean;
}

export interface FrontEnd {
  address: Address;
  /** The names of the pods that a new connection may reach. */
  endpoints(): string[];
  /** The same pods, with their addresses. */
  backends(): (Address & { name: string })[];
  close(): Promise<void>;
}

export async function openFrontEnd(cluster: Cluster, options: FrontEndOptions): Promise<FrontEnd> {
  const { namespace, host, proxyProtocol = false } = options;
  const pods = new Cache<Pod>(() => {});
  const services = new Cache<Service>(() => {});
  const watches = [
    cluster.watch("Pod", namespace, pods),
    cluster.watch("Service", namespace, services),
  ];

  function endpoints() {
    const service = services.in(namespace).get(options.service);
    if (!service) return [];
    return [...pods.in(namespace).values()]
      .filter((pod) => selects(service, pod) && isPodReady(pod) && !isDeleted(pod))
      .map((pod) => ({
        name: pod.metadata.name,
        host: pod.status!.podIP!,
        port: portOf(pod, service.spec.ports[0].targetPort),
      }));
  }

  const door = await openFrontDoor({
    host,
    port: 0,
    backends: endpoints,
    proxyProtocol,
    log: silentLogger,
  });
  return {
    address: { host, port: door.port },
    endpoints: () => endpoints().map(({ name }) => name),
    backends: endpoints,
    close() {
      for (const cancel of watches) cancel();
      return door.close();
    },
  };
}

/** A Service or a probe may give a port by its name. */
export function portOf({ spec }: Pod, port: number | string): number {
  if (typeof port === "number") return port;
  const named = spec.containers
    .flatMap(({ ports = [] }) => ports)
    .find(({ name }) => name === port);
  if (!named) throw new Error(`the pod has no port named ${port}`);
  return named.containerPort;
}

function selects({ spec }: Service, { metadata }: Pod): boolean {
  return Object.entries(spec.selector).every(([key, value]) => metadata.labels?.[key] === value);
}
