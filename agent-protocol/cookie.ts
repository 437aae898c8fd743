// A cookie is a compact JWS. Its header is {"alg": "EdDSA", "kid": <a key of the routing table>}.
import { generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { exportJWK } from "jose";
import { calculateJwkThumbprint } from "jose/jwk/thumbprint";
import * as z from "zod";
import type { CookieKey } from "./messages.ts";

export const COOKIE_NAME = "usher:transfer";
export const COOKIE_LIFETIME_MS = 60_000;

/** Why an agent does not follow a cookie, in the words that it reports. */
export const COOKIE_REFUSALS = [
  "malformed",
  "forged",
  "expired",
  "another player's",
  "another network's",
  "secret rotated",
  "unknown server",
  "already used",
  "no answer",
] as const;

export const CookieClaims = z.object({
  /** The transfer's id. A proxy honours each once. */
  jti: z.string(),
  /** The player's UUID, in lower case with dashes. */
  sub: z.string(),
  /** The server to go to. */
  srv: z.string(),
  /** Set across a secret rotation: the player goes to any server of this group, and not to `srv`. */
  grp: z.string().optional(),
  /** In a switch: the server that the player left, which is their way back. */
  frm: z.string().optional(),
  /** Only a forced transfer's cookie leads to a server that is closed or full. */
  knd: z.enum(["forced", "switch"]),
  /** The network. */
  net: z.string(),
  /** The generation of the forwarding secret. */
  gen: z.string(),
  /** The first second, counted from 1970, in which the cookie is no longer good. */
  exp: z.int(),
});
export type CookieClaims = z.infer<typeof CookieClaims>;

export interface CookieSigner {
  key: CookieKey;
  sign(claims: CookieClaims): Promise<string>;
}

/** Makes a key pair whose private half never leaves this process. */
export async function createCookieSigner(): Promise<CookieSigner> {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const key = await describeKey(publicKey);
  const header = encode({ alg: "EdDSA", kid: key.id });
  return {
    key,
    // Not with jose, which signs on another thread: a switch would wait for the event loop twice.
    async sign(claims) {
      const signed = `${header}.${encode(claims)}`;
      return `${signed}.${sign(null, Buffer.from(signed), privateKey).toString("base64url")}`;
    },
  };
}

function encode(part: object): string {
  return Buffer.from(JSON.stringify(part)).toString("base64url");
}

async function describeKey(publicKey: KeyObject): Promise<CookieKey> {
  const jwk = await exportJWK(publicKey);
  const thumbprint = await calculateJwkThumbprint(jwk);
  return { id: thumbprint.slice(0, 12), publicKey: z.string().parse(jwk.x) };
}
