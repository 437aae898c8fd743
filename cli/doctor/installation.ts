// Whether Usher is installed in a cluster, and able to work.
import type { Lease } from "../../cluster/election.ts";
import { isMapping } from "../../model/merge.ts";
import type { Node } from "../../model/resources/core.ts";
import { AUTOSCALERS } from "../../operator/controllers/nodes.ts";
import { DAY_MS } from "../../operator/tls/issue.ts";
import { type Check, check, found, given, type Outcome, type Reading, Unread } from "./finding.ts";

/** Far above a Lease's length, because this machine's clock is not the cluster's. */
const LEASE_STALE_MS = 60_000;
const EXPIRY_NOTICE_MS = 14 * DAY_MS;

export interface Crd {
  name: string;
  shipped: unknown;
  installed: Reading<object | undefined>;
}

/** One operator's Deployment, and what stands beside it. */
export interface Release {
  namespace: string;
  /** Empty for all. */
  watched: string[];
  drainTaints: string[];
  leases: Record<"operator" | "coordinator", Reading<Lease | undefined>>;
  tlsSecret: string;
  certificate: Reading<{ fromMs: number; toMs: number } | undefined>;
}

export interface InstallationFacts {
  namespace: string;
  crds: Crd[];
  releases: Reading<Release[]>;
  nodes: Reading<Node[]>;
  nowMs: number;
}

export function judgeInstallation(facts: InstallationFacts): Check[] {
  const { namespace, crds, releases, nodes, nowMs } = facts;
  const definitions = check("CRDs", crds.flatMap(judgeCrd));
  const release = releases instanceof Unread ? releases : (releases.find(watches) ?? releases[0]);
  if (!release) {
    const problem = "the cluster has no Deployment of Usher's operator";
    const fix =
      "install the chart:\nhelm install usher deploy/chart -n usher-system --create-namespace --set image.repository=REGISTRY/usher";
    return [definitions, check("operator", [found("NotInstalled", "operator", problem, fix)])];
  }
  return [
    definitions,
    check(
      "namespace watched",
      given(release, (one) => [
        !watches(one) &&
          found(
            "NamespaceNotWatched",
            `namespace/${namespace}`,
            `the operator watches only ${one.watched.join(", ")}`,
            `add ${namespace} to the chart's watchNamespaces, or name another namespace with -n`,
          ),
      ]),
    ),
    check(
      "leaders",
      given(release, (one) => judgeLeaders(one, nowMs)),
    ),
    check(
      "certificate",
      given(release, (one) => judgeCertificate(one, nowMs)),
    ),
    check(
      "autoscaler taints",
      given(release, (one) => given(nodes, (all) => judgeTaints(one, all))),
    ),
  ];

  function watches({ watched }: Release): boolean {
    return watched.length === 0 || watched.includes(namespace);
  }
}

function judgeCrd({ name, shipped, installed }: Crd): Outcome[] {
  // Helm still owns the fields of a CRD that it once installed.
  const fix =
    "install or upgrade the chart, or with crds.install=false:\nkubectl apply --server-side --force-conflicts -f deploy/crds";
  return given(installed, (crd) => {
    if (!crd) return [found("CrdMissing", `crd/${name}`, "it is not installed", fix)];
    const known = new Set(fieldsOf(crd));
    const lacking = fieldsOf(shipped).find((field) => !known.has(field));
    const problem = `it is older than this command, and the cluster drops ${lacking}`;
    return [lacking !== undefined && found("CrdOutdated", `crd/${name}`, problem, fix)];
  });
}

/** The path of every field that the schemas in a CRD declare. */
function fieldsOf(node: unknown, prefix = ""): string[] {
  if (Array.isArray(node)) return node.flatMap((item) => fieldsOf(item, prefix));
  if (!isMapping(node)) return [];
  const { properties } = node;
  if (!isMapping(properties)) return fieldsOf(Object.values(node), prefix);
  return Object.entries(properties).flatMap(([name, schema]) => [
    prefix + name,
    ...fieldsOf(schema, `${prefix}${name}.`),
  ]);
}

function judgeLeaders({ namespace, leases }: Release, nowMs: number): Outcome[] {
  return Object.entries(leases).flatMap(([service, reading]) =>
    given(reading, (lease) => {
      const { holderIdentity, renewTime = "" } = lease?.spec ?? {};
      if (holderIdentity && nowMs - Date.parse(renewTime) < LEASE_STALE_MS) return [];
      const problem = holderIdentity
        ? `its Lease was last renewed at ${renewTime}`
        : "no replica holds its Lease";
      const fix = `see why its pods do not run:\nkubectl -n ${namespace} describe pods -l app.kubernetes.io/component=${service}`;
      return [found("NoLeader", service, problem, fix)];
    }),
  );
}

function judgeCertificate(
  { namespace, tlsSecret, certificate }: Release,
  nowMs: number,
): Outcome[] {
  const subject = `secret/${tlsSecret}`;
  const fix = `renew it if it is your own. Otherwise the operator does, so read its log:\nkubectl -n ${namespace} logs -l app.kubernetes.io/component=operator`;
  return given(certificate, (life) => {
    if (!life) return [found("CertificateUnusable", subject, "no certificate is in tls.crt", fix)];
    const end = new Date(life.toMs).toISOString();
    if (life.toMs <= nowMs)
      return [found("CertificateUnusable", subject, `it expired at ${end}`, fix)];
    // A short-lived certificate is always near its end, and is renewed with a third left.
    const isNear = life.toMs - nowMs < Math.min(EXPIRY_NOTICE_MS, (life.toMs - life.fromMs) / 5);
    return [isNear && found("CertificateExpiring", subject, `it expires at ${end}`, fix)];
  });
}

function judgeTaints({ drainTaints }: Release, nodes: Node[]): Outcome[] {
  return [...AUTOSCALERS].map(([taint, autoscaler]) => {
    const node = nodes.find(({ spec }) => spec.taints?.some(({ key }) => key === taint));
    return (
      node &&
      !drainTaints.includes(taint) &&
      found(
        "TaintNotDrained",
        `node/${node.metadata.name}`,
        `${autoscaler} is about to remove it, and Usher does not move its players first`,
        `add ${taint} to the chart's drainTaints, which become --drain-taint`,
      )
    );
  });
}
