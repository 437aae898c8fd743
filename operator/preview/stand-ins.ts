// In a cluster, the operator renders from two things that a user may not see: its agent image, and
// Secrets. With a stand-in for each, hashes still differ exactly where the operator's would.
import type { Pod, Secret } from "../../model/resources/core.ts";
import { typeMeta } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { Label } from "../../model/resources/pod.ts";
import { generationOf } from "../decide/secrets.ts";
import { networkOf, type Snapshot } from "../decide/snapshot.ts";
import type { Installation } from "../render/installation.ts";
import { forwardingSecretName, SECRET_KEY } from "../render/objects.ts";
import { suppliesOf } from "../render/supplies.ts";
import { groupsOf, hashIn } from "./snapshots.ts";

const UNREAD = Buffer.from("unread").toString("base64");

/** Of the agent images that pods run, the one that gives the proxy groups their stored hashes. */
export function installationBehind(snapshot: Snapshot): Installation {
  const images = [...snapshot.pods.values()].flatMap((pod) => agentImageOf(pod) ?? []);
  const fitting = [...new Set(images)]
    .map(installationWith)
    .find((installation) =>
      snapshot.proxyGroups.some(
        (group) => hashIn({ ...snapshot, installation }, group) === group.status?.podHash,
      ),
    );
  return fitting ?? installationWith("unknown");
}

/** One for each Secret that these snapshots refer to, with the keys that they ask of it. */
export function secretsBehind(...snapshots: Snapshot[]): Secret[] {
  const secrets = new Map<string, Secret>();
  const assume = (name: string, key: string, labels?: Record<string, string>) =>
    secrets.set(name, {
      ...typeMeta("Secret"),
      metadata: {
        name,
        namespace: "",
        uid: "",
        resourceVersion: "",
        creationTimestamp: "",
        labels,
      },
      data: { ...secrets.get(name)?.data, [key]: UNREAD },
    });
  for (const snapshot of snapshots) {
    const network = networkOf(snapshot);
    if (!network) continue;
    const { forwardingSecretRef } = network.spec;
    if (forwardingSecretRef) assume(forwardingSecretRef.name, SECRET_KEY);
    for (const group of groupsOf(snapshot))
      for (const { secret, key } of suppliesOf(group, network).files)
        if (secret) assume(secret, key);
    const generation = Math.max(
      network.status?.secretGeneration ?? 1,
      ...snapshot.servers.map(generationOf),
    );
    const labels = { [Label.secretGeneration]: String(generation) };
    assume(forwardingSecretName(generation), SECRET_KEY, labels);
  }
  return [...secrets.values()];
}

/** For each group whose stored hash cannot be made here, the hash that stands in for it. */
export function hashesBehind(snapshot: Snapshot): Map<string, { group: string; hash: string }> {
  return new Map(
    groupsOf(snapshot).flatMap((group) => {
      const { metadata, status } = group;
      const hash = hashIn(snapshot, group);
      // A spec that the operator has yet to see differs from its stored hash for a good reason.
      const isObserved = status?.observedGeneration === metadata.generation;
      return hash && isObserved && status?.podHash && status.podHash !== hash
        ? [[status.podHash, { group: metadata.name, hash }] as const]
        : [];
    }),
  );
}

export function rehashed(snapshot: Snapshot, hashes: ReturnType<typeof hashesBehind>): Stored[] {
  const standIn = (stored = "") => hashes.get(stored)?.hash;
  const servers = snapshot.servers.flatMap((server) => {
    const podHash = standIn(server.spec.podHash);
    return podHash ? [{ ...server, spec: { ...server.spec, podHash } }] : [];
  });
  const labelled = [...snapshot.pods.values(), ...snapshot.configMaps.values()].flatMap(
    (object) => {
      const { metadata } = object;
      const podHash = standIn(metadata.labels?.[Label.podHash]);
      const labels = podHash && { ...metadata.labels, [Label.podHash]: podHash };
      return labels ? [{ ...object, metadata: { ...metadata, labels } }] : [];
    },
  );
  const groups = groupsOf(snapshot).flatMap((group) => {
    const podHash = standIn(group.status?.podHash);
    return podHash ? [{ ...group, status: { ...group.status, podHash } }] : [];
  });
  return [...servers, ...labelled, ...groups];
}

function agentImageOf({ spec }: Pod): string | undefined {
  return spec.initContainers?.find(({ name }) => name === "usher-init")?.image;
}

/** Only the image is hashed. */
function installationWith(agentImage: string): Installation {
  return { agentImage, namespace: "", coordinatorUrl: "", caBundle: () => "" };
}
