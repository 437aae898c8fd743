import type { Cluster } from "../../cluster/cluster.ts";
import type { KubernetesCluster } from "../../cluster/kubernetes/driver.ts";
import { WorkQueue } from "../../cluster/work-queue.ts";
import { type Secret, secretValue } from "../../model/resources/core.ts";
import { typeMeta } from "../../model/resources/kinds.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import { type Credential, issueAuthority, issueServing } from "./issue.ts";
import { bundleWith, certificatesIn, isAuthorityGood, isServingGood } from "./renewal.ts";

export interface TlsSecrets {
  namespace: string;
  /** Holds what the coordinator serves with, and the bundle. The authority is in `<name>-ca`. */
  name: string;
  /** What pods call the coordinator. */
  host: string;
}

/** Brings both Secrets up to date. It writes nothing while they are. */
export async function renewSecrets(
  cluster: Cluster,
  { namespace, name, host }: TlsSecrets,
  { clock, log }: Runtime,
): Promise<void> {
  const nowMs = clock.nowMs();
  const authorityName = `${name}-ca`;
  const authoritySecret = await cluster.get("Secret", namespace, authorityName);
  let authority = credentialIn(authoritySecret);
  if (!isAuthorityGood(authority, nowMs)) {
    authority = await issueAuthority(nowMs);
    await store(cluster, { namespace, name: authorityName }, authoritySecret, authority);
    log.info({ secret: authorityName }, "made a new certificate authority");
  }

  const secret = await cluster.get("Secret", namespace, name);
  const earlier = secretValue(secret, "ca.crt") ?? "";
  const bundle = bundleWith(authority, earlier, nowMs);
  const isGood = isServingGood(credentialIn(secret), { host, authority, bundle }, nowMs);
  if (isGood && bundle === earlier) return;
  const serving = isGood ? credentialIn(secret) : await issueServing(authority, host, nowMs);
  await store(cluster, { namespace, name }, secret, serving, bundle);
  log.info({ secret: name, host }, isGood ? "updated the CA bundle" : "issued a certificate");
}

function credentialIn(secret: Secret | undefined): Credential {
  return { cert: secretValue(secret, "tls.crt") ?? "", key: secretValue(secret, "tls.key") ?? "" };
}

function store(
  cluster: Cluster,
  place: { namespace: string; name: string },
  before: Secret | undefined,
  { cert, key }: Credential,
  bundle?: string,
): Promise<Secret> {
  const data = {
    "tls.crt": btoa(cert),
    "tls.key": btoa(key),
    ...(bundle && { "ca.crt": btoa(bundle) }),
  };
  if (before) return cluster.patch(before, { data }, { ifUnchanged: true });
  return cluster.create<Secret>({
    ...typeMeta("Secret"),
    metadata: { ...place, labels: { "app.kubernetes.io/managed-by": "usher" } },
    type: "kubernetes.io/tls",
    data,
  });
}

const CHECK_EVERY_MS = 60 * 60 * 1000;
/** Two parties that disagree about the Secret must not rewrite it as fast as they can. */
const SPACING_MS = 1_000;

/** Shows the CA bundle each time that the Secret changes, and renews it unless it is the user's. */
export function watchBundle(
  cluster: KubernetesCluster,
  secrets: TlsSecrets & { isUsers: boolean },
  show: (bundle: string) => void,
  runtime: Runtime,
): Cancel {
  const { namespace, name, isUsers } = secrets;
  const renew = async () => {
    await renewSecrets(cluster, secrets, runtime);
    renewals.add(name, CHECK_EVERY_MS);
  };
  const renewals = new WorkQueue(renew, runtime, SPACING_MS);

  const stopWatching = cluster.watchOne("Secret", namespace, name, (secret) => {
    // The bundle goes into ConfigMaps, so a key that was pasted next to it must stay behind.
    const bundle = certificatesIn(secretValue(secret, "ca.crt") ?? "").join("");
    if (bundle) show(bundle);
    else if (isUsers)
      runtime.log.error({ secret: name }, "waiting for the TLS Secret to hold a CA in ca.crt");
    if (!isUsers) renewals.add(name);
  });
  return () => {
    stopWatching();
    renewals.stop();
  };
}
