import { EDGE, HUB, manifest } from "../../cli/manifests.ts";

const NETWORK = `apiVersion: usher.cloud/v1alpha1
kind: Network
metadata: { name: main, namespace: minecraft }
spec: { acceptEula: true, wake: { maxRunningServers: 1 } }
`;

/** It takes the network's one place for a running world, so that every later world begins asleep. */
const SURVIVAL = `${HUB.replace("hub", "survival")}  type: Persistent
  storage: { size: 1Gi }
  idle: { stopAfterSeconds: 86400 }
`;

const KINDS = [
  "type: Persistent\n  replicas: 1\n  storage: { size: 1Gi }\n  idle: { stopAfterSeconds: 60 }",
  "replicas: 0",
  "type: OnDemand\n  maxInstances: 10",
];

/**
 * The proxy group `edge`, the server groups `hub` and `survival`, and `count` more groups with an
 * overlay each. In turn those are a sleeping world, a pool of no servers and an OnDemand group, so
 * they start no process once a network of count 0 is up. Another `revision` changes the pods of all
 * `count`, and of no other group.
 */
export function manifestOfGroups(count: number, revision = 1): string {
  const groups = Array.from({ length: count }, (_, index) => groupWithOverlay(index, revision));
  return manifest(
    NETWORK,
    EDGE,
    HUB.replace("maxPlayers: 20", "maxPlayers: 2000"),
    SURVIVAL,
    ...groups,
  );
}

function groupWithOverlay(index: number, revision: number): string {
  const name = `game${index}`;
  return `apiVersion: v1
kind: ConfigMap
metadata: { name: ${name}-settings, namespace: minecraft }
data:
  server.properties: |
    motd=${name}
    view-distance=8
---
apiVersion: usher.cloud/v1alpha1
kind: ServerGroup
metadata: { name: ${name}, namespace: minecraft }
spec:
  networkRef: { name: main }
  image: itzg/minecraft-server:java25
  maxPlayers: 20
  ${KINDS[index % KINDS.length]}
  configOverlay: { name: ${name}-settings }
  env: [{ name: REVISION, value: "${revision}" }]
  routing: { aliases: [${name}-old], fallbackGroups: [hub] }
`;
}
