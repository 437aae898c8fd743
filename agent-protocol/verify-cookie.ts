import { createPublicKey, verify } from "node:crypto";
import * as z from "zod";
import { CookieClaims } from "./cookie.ts";
import type { CookieKey } from "./messages.ts";

/** Says who wrote a cookie, not whether it is still good. It never throws. */
export type CookieVerifier = (
  cookie: string,
  keys: readonly CookieKey[],
) => CookieClaims | "malformed" | "forged";

const COMPACT_JWS = /^([\w-]+)\.([\w-]+)\.([\w-]*)$/;
const Header = z.object({ alg: z.string(), kid: z.string() });

/** Synchronous, which jose is not, so that an agent can decide in one step. */
export const verifyCookie: CookieVerifier = (cookie, keys) => {
  const [, head = "", body = "", signature = ""] = COMPACT_JWS.exec(cookie) ?? [];
  const header = decode(head, Header);
  if (!header) return "malformed";
  const key = keys.find(({ id }) => id === header.kid);
  if (header.alg !== "EdDSA" || !key || !isSigned(`${head}.${body}`, signature, key)) {
    return "forged";
  }
  return decode(body, CookieClaims) ?? "malformed";
};

function decode<T>(part: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(Buffer.from(part, "base64url").toString()));
  } catch {
    return undefined;
  }
}

function isSigned(text: string, signature: string, { publicKey: x }: CookieKey): boolean {
  try {
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    return verify(null, Buffer.from(text), key, Buffer.from(signature, "base64url"));
  } catch {
    // A key that cannot be read vouches for nothing.
    return false;
  }
}
