// How players reach a proxy group.
import { formatAddress } from "../../model/address.ts";
import type { Pod, Service, ServicePort } from "../../model/resources/core.ts";
import { typeMeta } from "../../model/resources/kinds.ts";
import type { Draft } from "../../model/resources/meta.ts";
import { GAME_PORT, GAME_PORT_NAME, groupSelector, Label } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import { childMetadata } from "./objects.ts";

/** The Services that exist now, by name. Their node ports are kept. */
type Existing = ReadonlyMap<string, Service>;

export function udpServiceName({ metadata }: ProxyGroup): string {
  return `${metadata.name}-udp`;
}

export function hasUdpPorts(group: ProxyGroup): boolean {
  return extraPorts(group, "UDP").length > 0;
}

export function tcpService(group: ProxyGroup, existing: Existing): Draft<Service> {
  const { type, port } = group.spec.expose;
  const game: ServicePort = {
    name: GAME_PORT_NAME,
    protocol: "TCP",
    port: type === "NodePort" ? GAME_PORT : (port ?? GAME_PORT),
    targetPort: GAME_PORT,
    nodePort: type === "NodePort" ? port : undefined,
  };
  return service(
    group,
    group.metadata.name,
    Label.serving,
    [game, ...extraPorts(group, "TCP")],
    existing,
  );
}

/**
 * UDP has no connection that outlives a pod's place in the Service, so this one selects by a label
 * of its own, and keeps a pod that is being deleted.
 */
export function udpService(group: ProxyGroup, existing: Existing): Draft<Service> {
  const draft = service(
    group,
    udpServiceName(group),
    Label.servingUdp,
    extraPorts(group, "UDP"),
    existing,
  );
  return { ...draft, spec: { ...draft.spec, publishNotReadyAddresses: true } };
}

/** Where players connect. For a port on the nodes, it names one node that has a serving proxy. */
export function addressOf(
  group: ProxyGroup,
  { spec, status }: Service,
  serving: Pod[],
): string | undefined {
  const game = spec.ports.find(({ name }) => name === GAME_PORT_NAME);
  const [ingress] = status?.loadBalancer?.ingress ?? [];
  const [node] = serving.flatMap((pod) => pod.status?.hostIP ?? []).toSorted();
  const { host, port } = {
    LoadBalancer: { host: ingress?.hostname ?? ingress?.ip, port: game?.port },
    ClusterIP: { host: spec.clusterIP, port: game?.port },
    NodePort: { host: node, port: game?.nodePort },
    HostPort: { host: node, port: game?.port },
  }[group.spec.expose.type];
  return host && port ? formatAddress({ host, port }) : undefined;
}

function extraPorts({ spec }: ProxyGroup, protocol: ServicePort["protocol"]): ServicePort[] {
  return (spec.expose.extraPorts ?? [])
    .filter((extra) => extra.protocol === protocol)
    .map((extra) => ({ ...extra, targetPort: extra.port }));
}

/** A field that is undefined here is Usher's, and must be absent. */
function service(
  group: ProxyGroup,
  name: string,
  label: string,
  ports: ServicePort[],
  existing: Existing,
): Draft<Service> {
  const { expose } = group.spec;
  // With HostPort the pods publish themselves, and the Service is for clients in the cluster.
  const type = expose.type === "HostPort" ? "ClusterIP" : expose.type;
  const isExternal = type !== "ClusterIP";
  const allocated = isExternal ? (existing.get(name)?.spec.ports ?? []) : [];
  const hasRanges = type === "LoadBalancer" && expose.loadBalancerSourceRanges?.length;
  return {
    ...typeMeta("Service"),
    metadata: { ...childMetadata(group, "proxy", name), annotations: expose.annotations },
    spec: {
      type,
      selector: { ...groupSelector(group, "proxy"), [label]: "true" },
      ports: ports.map((port) => ({
        ...port,
        nodePort: port.nodePort ?? allocated.find((other) => other.name === port.name)?.nodePort,
      })),
      externalTrafficPolicy: isExternal ? expose.externalTrafficPolicy : undefined,
      loadBalancerSourceRanges: hasRanges ? expose.loadBalancerSourceRanges : undefined,
    },
  };
}
