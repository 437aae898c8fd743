// The Network itself: its forwarding secret, its cookie keys and its status.
import { COOKIE_LIFETIME_MS } from "../../agent-protocol/cookie.ts";
import { timeOf } from "../../model/resources/meta.ts";
import type { Network, NetworkStatus } from "../../model/resources/network.ts";
import { forwardingSecretName } from "../render/objects.ts";
import { Refusal } from "../render/refusal.ts";
import { duplicateNetwork } from "./accept.ts";
import { type Finding, finding, toConditions } from "./conditions.ts";
import type { Plan } from "./plan.ts";
import type { Rotation } from "./rotation.ts";
import { generationOf, isRotationPending, storedGenerations, usersSecret } from "./secrets.ts";
import type { Snapshot } from "./snapshot.ts";

const STAGES = {
  WaitingForServers: "servers with the new secret are starting",
  WaitingForProxies: "proxies with the old secret are being replaced",
  RetiringServers: "servers with the old secret are retiring",
};

export function planNetworkResource(
  network: Network,
  rotation: Rotation,
  snapshot: Snapshot,
  plan: Plan,
): void {
  const { generation, stage } = rotation;
  const secret = usersSecret(network, snapshot);
  if (!(secret instanceof Refusal) && !snapshot.secrets.has(forwardingSecretName(generation))) {
    plan.actions.push({ type: "storeSecret", owner: network, generation, value: secret });
  }
  const inUse = new Set([
    generation,
    ...[...snapshot.servers, ...snapshot.pods.values()].map(generationOf),
  ]);
  for (const old of storedGenerations(snapshot)) {
    const copy = snapshot.secrets.get(forwardingSecretName(old));
    if (copy && !inUse.has(old)) plan.delete(copy);
  }

  const findings = [
    ...acceptanceFindings(secret instanceof Refusal ? secret : undefined),
    isRotationPending(network, generation, snapshot)
      ? finding(
          "RotationPending",
          true,
          "SecretChanged",
          "pods keep the old secret until you run usher secret rotate",
        )
      : finding("RotationPending", false, "UpToDate"),
    stage ? finding("Rotating", true, stage, STAGES[stage]) : finding("Rotating", false, "Idle"),
  ];
  plan.setStatus(network, {
    observedGeneration: network.metadata.generation ?? 1,
    secretGeneration: generation,
    cookieKeys: cookieKeys(network, snapshot, plan),
    conditions: toConditions(network, findings, plan.nowMs),
  });
}

export function planDuplicate(duplicate: Network, network: Network, plan: Plan): void {
  plan.setStatus(duplicate, {
    observedGeneration: duplicate.metadata.generation ?? 1,
    conditions: toConditions(duplicate, acceptanceFindings(duplicateNetwork(network)), plan.nowMs),
  });
}

function acceptanceFindings(refusal: Refusal | undefined): Finding[] {
  return [
    finding("Accepted", !refusal, refusal?.reason ?? "Accepted", refusal?.message),
    finding("Ready", !refusal, refusal?.reason ?? "Ready", refusal?.message),
    finding("Stalled", Boolean(refusal), refusal?.reason ?? "NotStalled", refusal?.message),
  ];
}

/** The coordinator's key, and earlier ones for as long as a cookie of theirs can be alive. */
function cookieKeys(
  { status }: Network,
  { seen }: Snapshot,
  plan: Plan,
): NetworkStatus["cookieKeys"] {
  if (!seen) return status?.cookieKeys;
  const earlier = (status?.cookieKeys ?? [])
    .filter(({ id }) => id !== seen.cookieKey.id)
    .map((key) => ({ ...key, retiredAt: key.retiredAt ?? timeOf(plan.nowMs) }))
    .filter(({ retiredAt }) => !plan.reached(Date.parse(retiredAt) + COOKIE_LIFETIME_MS));
  return [seen.cookieKey, ...earlier];
}
