import { expect, it } from "vitest";
import { Annotation, Label } from "../../../model/resources/pod.ts";
import { ago, agoMs, BEGAN_MS, NOW_MS, POD } from "../../../test/support/members.ts";
import { proxyGroup } from "../../../test/support/stored.ts";
import { proxiesOf } from "../members.ts";
import { Plan } from "../plan.ts";
import { tendProxy } from "./lifecycle.ts";

const { servedAt, drainStartedAt, givenUpAt, failedAt } = Annotation;
const READY = {
  phase: "Running",
  conditions: [{ type: "Ready", status: "True", lastTransitionTime: ago(10) }],
};
const DRAINING = { [servedAt]: ago(990), [drainStartedAt]: ago(900) };
const DEADLINE = { update: { maxStaleSeconds: 900 } };

/** The first annotation that is written, or else the kind of write. */
function tend({ annotations = {}, status = READY, seen = {}, group = {}, isHeard = true }) {
  const { metadata } = POD;
  const pod = {
    ...POD,
    metadata: { ...metadata, annotations, labels: { [Label.role]: "proxy" } },
    status,
  };
  const observed = { podUid: metadata.uid, players: 1, tableApplied: true, staying: [], ...seen };
  const network = isHeard
    ? { sinceMs: BEGAN_MS, proxies: new Map([[metadata.name, observed]]) }
    : undefined;
  const [proxy] = proxiesOf({ pods: new Map([[metadata.name, pod]]), seen: network });
  const plan = new Plan(NOW_MS);
  tendProxy(proxy, proxyGroup(group), network, plan);
  const [action] = plan.actions;
  return action?.type === "patch"
    ? Object.keys(action.patch.metadata.annotations)[0]
    : action?.type;
}

it.each([
  ["serves once it has its table", {}, servedAt],
  ["waits out minReadySeconds", { group: { startup: { minReadySeconds: 11 } } }, undefined],
  ["fails if it is not Ready in time", { status: { phase: "Running" } }, failedAt],
  [
    "fails if its agent is never heard",
    { seen: { tableApplied: false, silentSinceMs: agoMs(300) } },
    failedAt,
  ],
  ["is not to blame while the coordinator is away", { isHeard: false }, undefined],
  ["fails when it exits", { status: { phase: "Failed" } }, failedAt],
  ["drains for as long as it has players", { annotations: DRAINING }, undefined],
  [
    "is kept while its zero is not fenced",
    { annotations: DRAINING, seen: { players: 0 } },
    undefined,
  ],
  ["is deleted once empty", { annotations: DRAINING, seen: { empty: true } }, "delete"],
  ["is given up at its deadline", { annotations: DRAINING, group: DEADLINE }, givenUpAt],
  [
    "is not given up with no coordinator",
    { annotations: DRAINING, group: DEADLINE, isHeard: false },
    undefined,
  ],
  ["is deleted once given up", { annotations: { ...DRAINING, [givenUpAt]: ago(0) } }, "delete"],
])("a proxy %s", (_, given, written) => expect(tend(given)).toBe(written));
