import { type Clock, sleep } from "./clock.ts";

const SLICE_MS = 1;
/** So that the work leaves most of the thread to others. */
const REST_MS = 3;

/**
 * For work too long to do at once. Call the result between its steps, and others get their turn now
 * and then. It resolves to whether they have had one.
 */
export function slices(clock: Clock): () => Promise<boolean> {
  let beganMs = clock.monotonicMs();
  return async () => {
    if (clock.monotonicMs() - beganMs < SLICE_MS) return false;
    await sleep(clock, REST_MS);
    beganMs = clock.monotonicMs();
    return true;
  };
}
