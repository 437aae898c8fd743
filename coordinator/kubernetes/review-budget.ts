import { createHash } from "node:crypto";
import type { Authenticate, Caller } from "../../model/api/caller.ts";
import { UsherError } from "../../model/errors.ts";
import type { Clock } from "../../runtime/clock.ts";

export const PLACES_PER_ADDRESS = 32;
const PLACES = 512;
export const REFUSAL_KEPT_MS = 5_000;

interface Place {
  address: string | undefined;
  verdict: Promise<Caller | undefined>;
  untilMs: number;
}

/**
 * Bounds what bad tokens can cost the API server. A token holds a place while it is reviewed, and
 * for a while longer if it is refused. One address can fill only its own share of the places.
 */
export function withinBudget(review: Authenticate, clock: Clock): Authenticate {
  /** By the token's digest. */
  const places = new Map<string, Place>();

  return async (token, address) => {
    for (const [digest, { untilMs }] of places)
      if (untilMs <= clock.monotonicMs()) places.delete(digest);
    const digest = createHash("sha256").update(token).digest("base64");
    const held = places.get(digest);
    if (held) return held.verdict;

    const share = [...places.values()].filter((place) => place.address === address);
    if (places.size >= PLACES || share.length >= PLACES_PER_ADDRESS)
      throw new UsherError("CannotAuthenticate", "too many tokens are being checked; try again");
    const place = { address, verdict: review(token), untilMs: Infinity };
    places.set(digest, place);
    let refused = false;
    try {
      const caller = await place.verdict;
      refused = !caller;
      return caller;
    } finally {
      place.untilMs = clock.monotonicMs() + (refused ? REFUSAL_KEPT_MS : 0);
    }
  };
}
