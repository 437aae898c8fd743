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
const UTF_8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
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
    return schema.parse(JSON.parse(UTF_8.decode(bytesOf(part))));
  } catch {
    return undefined;
  }
}

function isSigned(text: string, signature: string, { publicKey: x }: CookieKey): boolean {
  try {
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    return verify(null, Buffer.from(text), key, bytesOf(signature));
  } catch {
    // A key or a signature that cannot be read vouches for nothing.
    return false;
  }
}

/** Throws on spare bits, which would give one cookie many spellings. */
function bytesOf(part: string): Buffer {
  const bytes = Buffer.from(part, "base64url");
  if (bytes.toString("base64url") !== part) throw new Error("not canonical base64url");
  return bytes;
}
