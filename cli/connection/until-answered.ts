// For a request that is safe to repeat, and may take longer than any one connection lasts.
import { type ErrorCode, UsherError } from "../../model/errors.ts";
import { type Clock, sleep } from "../../runtime/clock.ts";

/** These leave open whether the request was carried out. */
const UNANSWERED = new Set<ErrorCode>(["NotRunning", "OperatorAway", "ClusterRefused"]);
/** Longer than a change of leader, and shorter than a request's own deadline. */
const PATIENCE_MS = 25_000;
const PAUSE_MS = 1_000;

/** Goes on while requests are held until they are cut, and for a while if they fail at once. */
export async function untilAnswered<T>(
  ask: () => Promise<T>,
  clock: Clock,
  tell: (cause: string) => void,
): Promise<T> {
  let heldAtMs = clock.monotonicMs();
  let told: string | undefined;
  for (;;) {
    const askedAtMs = clock.monotonicMs();
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof UsherError) || !UNANSWERED.has(error.code)) throw error;
      const nowMs = clock.monotonicMs();
      const wasHeld = nowMs - askedAtMs >= PATIENCE_MS;
      if (wasHeld) heldAtMs = nowMs;
      if (nowMs - heldAtMs >= PATIENCE_MS) throw error;
      const cause = wasHeld ? "there is no answer yet" : error.message;
      if (cause !== told) tell(cause);
      told = cause;
    }
    await sleep(clock, PAUSE_MS);
  }
}
