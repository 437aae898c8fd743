// The certificate library does not load without this polyfill.
import "reflect-metadata";
import { createPrivateKey, KeyObject, webcrypto } from "node:crypto";
import { isIP } from "node:net";
import * as x509 from "@peculiar/x509";
import { randomId, secureRandom } from "../../runtime/random.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;
export const AUTHORITY_LIFE_MS = 3650 * DAY_MS;
const SERVING_LIFE_MS = 90 * DAY_MS;
/** A node whose clock is behind must not find a new certificate to be from the future. */
const BACKDATED_MS = 60 * 60 * 1000;
const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

/** A certificate and its private key, in PEM. */
export interface Credential {
  cert: string;
  key: string;
}

export async function issueAuthority(nowMs: number): Promise<Credential> {
  const keys = await generateKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    // Two authorities share a bundle for a time, and a verifier finds an issuer by its name.
    name: `CN=Usher CA ${randomId(secureRandom, 8)}`,
    keys,
    ...validity(nowMs, AUTHORITY_LIFE_MS),
    signingAlgorithm: ALGORITHM,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  return inPem(certificate, keys.privateKey);
}

/** `host` is a DNS name or an IP address. */
export async function issueServing(
  authority: Credential,
  host: string,
  nowMs: number,
): Promise<Credential> {
  const issuer = new x509.X509Certificate(authority.cert);
  const issuerKey = createPrivateKey(authority.key).export({ type: "pkcs8", format: "der" });
  const keys = await generateKeys();
  const certificate = await x509.X509CertificateGenerator.create({
    subject: "CN=Usher coordinator",
    issuer: issuer.subjectName,
    publicKey: keys.publicKey,
    ...validity(nowMs, SERVING_LIFE_MS),
    signingKey: await webcrypto.subtle.importKey("pkcs8", issuerKey, ALGORITHM, false, ["sign"]),
    signingAlgorithm: ALGORITHM,
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? "ip" : "dns", value: host }]),
      await x509.AuthorityKeyIdentifierExtension.create(issuer.publicKey),
    ],
  });
  return inPem(certificate, keys.privateKey);
}

function generateKeys(): Promise<webcrypto.CryptoKeyPair> {
  return webcrypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
}

function validity(nowMs: number, lifeMs: number): { notBefore: Date; notAfter: Date } {
  return { notBefore: new Date(nowMs - BACKDATED_MS), notAfter: new Date(nowMs + lifeMs) };
}

function inPem(certificate: x509.X509Certificate, key: webcrypto.CryptoKey): Credential {
  return {
    cert: `${certificate.toString("pem")}\n`,
    key: KeyObject.from(key).export({ type: "pkcs8", format: "pem" }).toString(),
  };
}
