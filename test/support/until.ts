import { setTimeout as sleep } from "node:timers/promises";

/** Long enough for a machine that is busy with something else. Only a failure waits this long. */
export const PATIENCE_MS = 60_000;
/** For a wait that spans the work of a hundred servers. */
export const LONG_PATIENCE_MS = 3 * PATIENCE_MS;
export const POLL_MS = 20;
const LONGEST_REST_MS = 500;

/** Resolves to the first answer that is truthy. `what` finishes the sentence "gave up waiting for". */
export async function until<T>(
  what: string,
  look: () => T | Promise<T>,
  patienceMs = PATIENCE_MS,
): Promise<NonNullable<T>> {
  const deadlineMs = performance.now() + patienceMs;
  const lookAgain = paced(look);
  for (;;) {
    const answer = await lookAgain();
    if (answer) return answer;
    if (performance.now() > deadlineMs) throw new Error(`gave up waiting for ${what}`);
    await sleep(POLL_MS);
  }
}

/**
 * Rests between looks for a few times as long as the last one took. A look that asks a server or
 * starts a program would otherwise take the CPU from the very thing that it waits for.
 */
export function paced<T>(look: () => T | Promise<T>): () => Promise<T> {
  let restMs = 0;
  return async () => {
    if (restMs > POLL_MS) await sleep(restMs - POLL_MS);
    const beganMs = performance.now();
    try {
      return await look();
    } finally {
      restMs = Math.min(LONGEST_REST_MS, 5 * (performance.now() - beganMs));
    }
  };
}
