// How a proxy group is exposed on Kubernetes.
import type { Service } from "../../model/resources/core.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { Snapshot } from "../../operator/decide/snapshot.ts";
import {
  ATTRIBUTES,
  attributesIn,
  AWS,
  CUTS_DEREGISTERED,
  CUTS_UNHEALTHY,
  KEEPING_ATTRIBUTES,
  keepingConnections,
} from "../../operator/render/aws-nlb.ts";
import { found, type Outcome, subjectOf } from "./finding.ts";

const NLB_HOST = /\.elb\.[a-z0-9-]+\.amazonaws\.com/;

export const NLB_SETTING = `${ATTRIBUTES}: "\\
  ${[...KEEPING_ATTRIBUTES, `${CUTS_DEREGISTERED}=false`].join(",\\\n  ")}"`;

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
        found(
          "ClientAddressesHidden",
          subject,
          "proxies see nodes' addresses, so of two players who join within the login rate limit, one is refused",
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

export function judgeAdmission({ proxyGroups }: Snapshot): Outcome[] {
  return proxyGroups.map(
    (group) =>
      group.spec.update.transfer?.admission === "Windows" &&
      found(
        "AdmissionByWindows",
        subjectOf(group),
        "a player is disconnected if someone at their address joins while they are being transferred",
        "set update.transfer.admission: Announced",
      ),
  );
}

function cutsConnections({ spec: { expose } }: ProxyGroup, service: Service | undefined): boolean {
  if (expose.type !== "LoadBalancer") return false;
  const annotations = {
    ...service?.metadata.annotations,
    ...keepingConnections(expose.annotations),
  };
  const isNlb =
    ["nlb", "nlb-ip", "external"].includes(annotations[`${AWS}-type`] ?? "") ||
    `${AWS}-nlb-target-type` in annotations ||
    (service?.status?.loadBalancer?.ingress ?? []).some(({ hostname = "" }) =>
      NLB_HOST.test(hostname),
    );
  const attributes = attributesIn(annotations).map((one) => one.replace(/\s/g, ""));
  const keepsThem =
    attributes.includes(`${CUTS_UNHEALTHY}=false`) &&
    !attributes.includes(`${CUTS_DEREGISTERED}=true`);
  return isNlb && !keepsThem;
}
