import { COOKIE_LIFETIME_MS } from "../../agent-protocol/cookie.ts";
import { timeOf } from "../../model/resources/meta.ts";
import type { Network, NetworkStatus } from "../../model/resources/network.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import { forwardingSecretName } from "../render/objects.ts";
import { duplicateNetwork, hasForwardingSecret, missingSecret } from "./accept.ts";
import { takeTurns } from "./changeover.ts";
import { keepCa } from "./companions.ts";
import { finding, toConditions } from "./conditions.ts";
import { proxiesOf, serversOf } from "./members.ts";
import { Plan } from "./plan.ts";
import { markPods } from "./pod-marks.ts";
import { surveyProxyGroup } from "./proxy-group.ts";
import { planOrphan, surveyServerGroup } from "./server-group.ts";
import { networkOf, type Snapshot } from "./snapshot.ts";
import { markUdpProxies } from "./udp-marks.ts";

/** Everything that the operator should write for one namespace, and when to look again. */
export function planNetwork(snapshot: Snapshot, nowMs: number): Plan {
  const plan = new Plan(nowMs);
  const network = networkOf(snapshot);
  if (network)
    for (const candidate of snapshot.networks)
      planNetworkResource(candidate, network, snapshot, plan);
  if (network) keepCa(network, snapshot, plan);

  const [allProxies, allServers] = [proxiesOf(snapshot), serversOf(snapshot)];
  const proxies = MultiMap.of(allProxies, ({ group }) => group);
  const servers = MultiMap.of(allServers, ({ group }) => group);
  const groups = [
    ...snapshot.proxyGroups.map((group) =>
      surveyProxyGroup(group, [...proxies.get(group.metadata.name)], snapshot, plan),
    ),
    ...snapshot.serverGroups.map((group) =>
      surveyServerGroup(group, [...servers.get(group.metadata.name)], snapshot, plan),
    ),
  ];
  for (const [group, turn] of takeTurns(groups, network?.spec.update, plan)) group.proceed(turn);

  for (const group of servers.keys()) {
    if (snapshot.serverGroups.some(({ metadata }) => metadata.name === group)) continue;
    for (const member of servers.get(group)) planOrphan(member, snapshot, plan);
  }
  markPods([...allProxies, ...allServers], snapshot, plan);
  markUdpProxies(allProxies, snapshot, plan);
  return plan;
}

function planNetworkResource(
  network: Network,
  counted: Network,
  snapshot: Snapshot,
  plan: Plan,
): void {
  let refusal = network === counted ? undefined : duplicateNetwork(counted);
  if (!refusal && !hasForwardingSecret(network, snapshot)) {
    const isOurs =
      !network.spec.forwardingSecretRef && !snapshot.secrets.has(forwardingSecretName(network));
    if (isOurs) plan.actions.push({ type: "generateSecret", owner: network });
    else refusal = missingSecret(network);
  }
  const findings = ["Accepted", "Ready"].map((type) =>
    finding(type, !refusal, refusal?.reason ?? type, refusal?.message),
  );
  const stalled = finding(
    "Stalled",
    Boolean(refusal),
    refusal?.reason ?? "NotStalled",
    refusal?.message,
  );
  plan.setStatus(network, {
    observedGeneration: network.metadata.generation ?? 1,
    cookieKeys: network === counted ? cookieKeys(network, snapshot, plan) : undefined,
    conditions: toConditions(network, [...findings, stalled], plan.nowMs),
  });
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
