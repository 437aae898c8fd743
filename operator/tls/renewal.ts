// Decides when each certificate is replaced, so that every pod can verify the coordinator all along.
import { createPrivateKey, X509Certificate } from "node:crypto";
import { isIP } from "node:net";
import { type Credential, DAY_MS } from "./issue.ts";

/** How long a new authority is in the bundle before it signs. Pods get the bundle in minutes. */
export const OVERLAP_MS = 7 * DAY_MS;
const RENEW_AT_SHARE_OF_LIFE = 2 / 3;
const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

export function isAuthorityGood(authority: Credential, nowMs: number): boolean {
  const certificate = certificateOf(authority);
  return certificate?.ca === true && !isDue(certificate, nowMs);
}

/** The authority, and every earlier one that has not expired. */
export function bundleWith(authority: Credential, earlier: string, nowMs: number): string {
  const trusted = certificatesIn(earlier + authority.cert).filter(
    ({ validTo }) => Date.parse(validTo) > nowMs,
  );
  return [...new Set(trusted.map(String))].join("");
}

export function isServingGood(
  serving: Credential,
  { host, authority, bundle }: { host: string; authority: Credential; bundle: string },
  nowMs: number,
): boolean {
  const certificate = certificateOf(serving);
  if (!certificate) return false;
  const isSignedBy = ({ publicKey }: X509Certificate) => certificate.verify(publicKey);
  const worksForNow =
    (isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host)) !== undefined &&
    certificatesIn(bundle).some(isSignedBy) &&
    Date.parse(certificate.validTo) > nowMs + DAY_MS;
  if (!worksForNow) return false;
  const signer = new X509Certificate(authority.cert);
  if (isSignedBy(signer)) return !isDue(certificate, nowMs);
  return nowMs < Date.parse(signer.validFrom) + OVERLAP_MS;
}

/** Leaves out whatever is not a certificate. */
export function certificatesIn(pem: string): X509Certificate[] {
  return (pem.match(PEM_CERTIFICATE) ?? []).flatMap((block) => {
    try {
      return new X509Certificate(block);
    } catch {
      return [];
    }
  });
}

function isDue({ validFrom, validTo }: X509Certificate, nowMs: number): boolean {
  const fromMs = Date.parse(validFrom);
  return nowMs >= fromMs + (Date.parse(validTo) - fromMs) * RENEW_AT_SHARE_OF_LIFE;
}

/** Undefined if either half is unreadable, or they do not belong together. */
function certificateOf({ cert, key }: Credential): X509Certificate | undefined {
  try {
    const certificate = new X509Certificate(cert);
    return certificate.checkPrivateKey(createPrivateKey(key)) ? certificate : undefined;
  } catch {
    return undefined;
  }
}
