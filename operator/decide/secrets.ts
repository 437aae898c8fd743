// Pods never read the user's Secret. They read a numbered copy, so that its value cannot change
// between a proxy's start and a server's.
import { secretValue } from "../../model/resources/core.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { Network } from "../../model/resources/network.ts";
import { Label } from "../../model/resources/pod.ts";
import { forwardingSecretName, SECRET_KEY } from "../render/objects.ts";
import { Refusal } from "../render/refusal.ts";
import type { Snapshot } from "./snapshot.ts";

export function generationOf({ metadata }: Stored): number {
  return Number(metadata.labels?.[Label.secretGeneration] ?? 0);
}

/** The generations that have a copy, oldest first. */
export function storedGenerations({ secrets }: Snapshot): number[] {
  return [...secrets.values()]
    .filter((secret) => secret.metadata.name === forwardingSecretName(generationOf(secret)))
    .map(generationOf)
    .toSorted((a, b) => a - b);
}

/** The value of the Secret that the Network names, if it names one. */
export function usersSecret(
  { spec }: Network,
  { secrets }: Snapshot,
): string | Refusal | undefined {
  const name = spec.forwardingSecretRef?.name;
  if (name === undefined) return undefined;
  const value = secretValue(secrets.get(name), SECRET_KEY);
  if (!value?.trim()) {
    return new Refusal(
      "SecretNotFound",
      `no Secret named ${name} has a value under the key '${SECRET_KEY}'`,
    );
  }
  // Velocity takes the secret as it is, and Paper reads it from between quotes in YAML.
  if (/['\r\n]/.test(value)) {
    const problem =
      "holds a line break or a single quote, which Paper and Velocity read differently";
    return new Refusal("InvalidSecret", `the value in Secret ${name} ${problem}`);
  }
  return value;
}

/** Whether the user's Secret now holds another value than the pods do. */
export function isRotationPending(
  network: Network,
  generation: number,
  snapshot: Snapshot,
): boolean {
  const wanted = usersSecret(network, snapshot);
  const inUse = secretValue(snapshot.secrets.get(forwardingSecretName(generation)), SECRET_KEY);
  return typeof wanted === "string" && inUse !== undefined && wanted !== inUse;
}
