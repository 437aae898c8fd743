import { expect, test } from "vitest";
import { DAY_MS } from "../../operator/tls/issue.ts";
import { Unread } from "./finding.ts";
import { judgeInstallation } from "./installation.ts";

const lease = (agoMs: number) => ({
  spec: { holderIdentity: "pod", renewTime: new Date(-agoMs).toISOString() },
});
const life = (from: number, to: number) => ({
  certificate: { fromMs: from * DAY_MS, toMs: to * DAY_MS },
});
const crd = (fields: object) => ({
  versions: [{ schema: { properties: { spec: { properties: fields } } } }],
});
const installed = (version) => ({
  crds: [{ name: "networks", shipped: crd({ a: {} }), installed: version }],
});
const RELEASE = {
  namespace: "usher-system",
  watched: [],
  drainTaints: [],
  leases: { operator: lease(0), coordinator: lease(20_000) },
  tlsSecret: "usher-tls",
  ...life(-10, 80),
};
const release = (change: object) => ({ releases: [{ ...RELEASE, ...change }] });
const TAINT = "karpenter.sh/disrupted";
const tainted = { nodes: [{ metadata: { name: "n1" }, spec: { taints: [{ key: TAINT }] } }] };

function judge(change: object) {
  return judgeInstallation({
    namespace: "minecraft",
    nodes: [],
    nowMs: 0,
    ...installed(crd({ a: {} })),
    ...release({}),
    ...change,
  });
}

test.each([
  ["CrdMissing", installed(undefined)],
  ["CrdOutdated", installed(crd({}))],
  ["NotInstalled", { releases: [] }],
  ["NamespaceNotWatched", release({ watched: ["other"] })],
  ["NoLeader", release({ leases: { operator: undefined, coordinator: lease(0) } })],
  ["NoLeader", release({ leases: { operator: lease(0), coordinator: lease(90_000) } })],
  ["CertificateUnusable", release({ certificate: undefined })],
  ["CertificateUnusable", release(life(-90, -1))],
  ["CertificateExpiring", release(life(-85, 5))],
  ["TaintNotDrained", tainted],
])("%s is found, and nothing else (%#)", (code, change) => {
  expect(judge(change).flatMap(({ findings }) => findings)).toMatchObject([{ code }]);
});

test.each([
  ["a newer CRD", installed(crd({ a: {}, b: {} }))],
  [
    "a second operator for this namespace",
    {
      releases: [
        { ...RELEASE, watched: ["other"] },
        { ...RELEASE, watched: ["minecraft"] },
      ],
    },
  ],
  ["a fresh certificate with a short life", release(life(-1, 6))],
  ["a taint that is drained", { ...tainted, ...release({ drainTaints: [TAINT] }) }],
])("%s passes", (_, change) => {
  expect(judge(change).filter(({ status }) => status !== "passed")).toEqual([]);
});

test("without rights, nothing passes and nothing fails", () => {
  const forbidden = new Unread("forbidden");
  const checks = judge({ ...installed(forbidden), releases: forbidden });
  expect(new Set(checks.map(({ status }) => status))).toEqual(new Set(["unchecked"]));
});

test("the fix for an outdated CRD takes it over from Helm", () => {
  expect(judge(installed(crd({}))).flatMap(({ findings }) => findings)).toMatchObject([
    { fix: expect.stringContaining("--server-side --force-conflicts") },
  ]);
});
