export const NETWORK = `apiVersion: usher.cloud/v1alpha1
kind: Network
metadata: { name: main, namespace: minecraft }
spec: { acceptEula: true }
`;

export const EDGE = `apiVersion: usher.cloud/v1alpha1
kind: ProxyGroup
metadata: { name: edge, namespace: minecraft }
spec:
  networkRef: { name: main }
  image: itzg/mc-proxy:java25
  replicas: 1
  config: { onlineMode: false, motd: Before }
  routing: { fallbackGroups: [hub] }
  update:
    transfer: { forceAfterSeconds: 0, settleSeconds: 0 }
`;

export const HUB = `apiVersion: usher.cloud/v1alpha1
kind: ServerGroup
metadata: { name: hub, namespace: minecraft }
spec:
  networkRef: { name: main }
  image: itzg/minecraft-server:java25
  maxPlayers: 20
  replicas: 1
`;

export function manifest(...documents: string[]): string {
  return documents.join("---\n");
}

/** One proxy and one server. */
export const SMALL = manifest(NETWORK, EDGE, HUB);
