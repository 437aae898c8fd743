// Lets the API server's proxy reach the coordinator. It takes no endpoint on loopback, so the Service
// gets a made-up one. The API server never dials that: as with Konnectivity, it hands every
// connection into the cluster to a tunnel, and this tunnel leads only to the coordinator and to
// the pods' logs.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import type { Address } from "../../../model/address.ts";
import type { ControlPlane } from "./control-plane.ts";
import { KUBELET, kubeletLogs } from "./kubelet-logs.ts";

/** From the range that is reserved for documentation. */
const IP = "192.0.2.1";
const PORT = 8443;
const STAND_IN = "coordinator-endpoint";
const RESTRICTED = {
  runAsNonRoot: true,
  allowPrivilegeEscalation: false,
  capabilities: { drop: ["ALL"] },
  seccompProfile: { type: "RuntimeDefault" },
};

const socketIn = (directory: string) => join(directory, "egress.sock");

export function egressConfiguration(directory: string): object {
  const transport = { uds: { udsName: socketIn(directory) } };
  return {
    apiVersion: "apiserver.k8s.io/v1beta1",
    kind: "EgressSelectorConfiguration",
    egressSelections: [
      { name: "cluster", connection: { proxyProtocol: "HTTPConnect", transport } },
    ],
  };
}

export function coordinatorEndpoints(namespace: string): object {
  const addresses = [{ ip: IP, targetRef: { kind: "Pod", name: STAND_IN, namespace } }];
  return {
    apiVersion: "v1",
    kind: "Endpoints",
    metadata: { name: "usher-coordinator", namespace },
    subsets: [{ addresses, ports: [{ name: "https", port: PORT }] }],
  };
}

/** Resolves to the way to close it. */
export async function openServiceProxy(
  plane: ControlPlane,
  namespace: string,
  coordinator: Address,
  logOf: (pod: string) => string,
): Promise<() => void> {
  const kubelet = await kubeletLogs(logOf);
  const tunnel = createServer().on("connect", ({ url }, socket) => {
    const isKubelet = url === `${KUBELET.ip}:${KUBELET.port}`;
    if (!isKubelet && url !== `${IP}:${PORT}`)
      return void socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    if (isKubelet) kubelet.emit("connection", socket);
    else pipeline(socket, connect(coordinator), socket, () => {});
  });
  await once(tunnel.listen(socketIn(plane.directory)), "listening");

  // The API server wants a pod beside the Service with that address. No scheduler takes this one.
  const spec = {
    schedulerName: "none",
    containers: [{ name: "none", image: "none", securityContext: RESTRICTED }],
  };
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: STAND_IN, namespace }, spec };
  await plane.apply(pod, coordinatorEndpoints(namespace));
  const status = JSON.stringify({ status: { podIP: IP, podIPs: [{ ip: IP }] } });
  const patch = `-n ${namespace} patch pod/${STAND_IN} --subresource=status --type=merge -p ${status}`;
  await plane.kubectl(patch.split(" "));
  return () => void tunnel.close();
}
