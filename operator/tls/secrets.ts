import type { Cluster } from "../../cluster/cluster.ts";
import { type Secret, secretValue } from "../../model/resources/core.ts";
import { typeMeta } from "../../model/resources/kinds.ts";
import type { Runtime } from "../../runtime/index.ts";
import { type Credential, issueAuthority, issueServing } from "./issue.ts";
import { bundleWith, isAuthorityGood, isServingGood } from "./renewal.ts";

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
