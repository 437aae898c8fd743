import { createHash } from "node:crypto";
import type { Authenticate, Caller } from "../../model/api/caller.ts";
import type { Clock } from "../../runtime/clock.ts";

export const CLIENT_KEPT_MS = 5_000;
const MOST_KEPT = 4_096;

/** A matchmaker shows one token hundreds of times a second, so a client is remembered a while. */
export function rememberingClients(identify: Authenticate, clock: Clock): Authenticate {
  /** By the token's digest, oldest first. */
  const kept = new Map<string, { caller: Caller; untilMs: number }>();

  return async (token, address) => {
    for (const [digest, { untilMs }] of kept) {
      if (untilMs > clock.monotonicMs() && kept.size < MOST_KEPT) break;
      kept.delete(digest);
    }
    const digest = createHash("sha256").update(token).digest("base64");
    const known = kept.get(digest);
    if (known) return known.caller;
    const caller = await identify(token, address);
    if (caller?.kind === "client" && !kept.has(digest))
      kept.set(digest, { caller, untilMs: clock.monotonicMs() + CLIENT_KEPT_MS });
    return caller;
  };
}
