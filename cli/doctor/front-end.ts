// How a proxy group is exposed on Kubernetes.
import type { Service } from "../../model/resources/core.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { Snapshot } from "../../operator/decide/snapshot.ts";
import { found, type Outcome, subjectOf } from "./finding.ts";

const AWS = "service.beta.kubernetes.io/aws-load-balancer";
const NLB_HOST = /\.elb\.[a-z0-9-]+\.amazonaws\.com/;
const CUTS_UNHEALTHY = "target_health_state.unhealthy.connection_termination.enabled";
const CUTS_DEREGISTERED = "deregistration_delay.connection_termination.enabled";

export const NLB_SETTING = `${AWS}-target-group-attributes: "\\
  ${CUTS_UNHEALTHY}=false,\\
  target_health_state.unhealthy.draining_interval_seconds=86400,\\
  ${CUTS_DEREGISTERED}=false"`;

export function judgeFrontEnds({ proxyGroups, services }: Snapshot): Outcome[] {
  return proxyGroups.flatMap((group) => {
    const { expose, config, update } = group.spec;
    const subject = subjectOf(group);
    const ranges = (expose.type === "LoadBalancer" && expose.loadBalancerSourceRanges) || [];
    const isRanged = ranges.length > 0 && !ranges.some((range) => range.endsWith("/0"));
    const hasNodePorts = expose.type === "LoadBalancer" || expose.type === "NodePort";
    return [
      !config.onlineMode &&
        expose.type !== "ClusterIP" &&
        !isRanged &&
        found(
          "OfflineModePublished",
          subject,
          `anyone who reaches its ${expose.type} can join under any name, an admin's too`,
          "set config.onlineMode: true, or expose.type: ClusterIP",
        ),
      hasNodePorts &&
        expose.externalTrafficPolicy === "Cluster" &&
        !expose.proxyProtocol &&
        update.transfer?.admission !== "Announced" &&
        found(
          "ClientAddressesHidden",
          subject,
          "proxies see nodes' addresses, so players share the login rate limit and move 3.5 s apart",
          "set expose.externalTrafficPolicy: Local, or expose.proxyProtocol: true behind a front end that sends it",
        ),
      expose.type === "HostPort" &&
        update.transfer &&
        !update.transfer.address &&
        found(
          "NeedsAddress",
          subject,
          "with HostPort, the address that a player used leads back to the leaving proxy, so nobody is transferred",
          "set update.transfer.address to a name that leads to every proxy",
        ),
      cutsConnections(group, services.get(group.metadata.name)) &&
        found(
          "FrontEndCutsConnections",
          subject,
          "its AWS Network Load Balancer cuts the connections of a target that it drops, which disconnects everyone on a leaving proxy",
          `with the AWS Load Balancer Controller, put this in expose.annotations:\n${NLB_SETTING}`,
        ),
    ];
  });
}

function cutsConnections({ spec: { expose } }: ProxyGroup, service: Service | undefined): boolean {
  if (expose.type !== "LoadBalancer") return false;
  const annotations = { ...service?.metadata.annotations, ...expose.annotations };
  const isNlb =
    ["nlb", "nlb-ip", "external"].includes(annotations[`${AWS}-type`] ?? "") ||
    `${AWS}-nlb-target-type` in annotations ||
    (service?.status?.loadBalancer?.ingress ?? []).some(({ hostname = "" }) =>
      NLB_HOST.test(hostname),
    );
  const attributes = (annotations[`${AWS}-target-group-attributes`] ?? "")
    .replace(/\s/g, "")
    .split(",");
  const keepsThem =
    attributes.includes(`${CUTS_UNHEALTHY}=false`) &&
    !attributes.includes(`${CUTS_DEREGISTERED}=true`);
  return isNlb && !keepsThem;
}
