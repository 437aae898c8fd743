import { setTimeout as sleep } from "node:timers/promises";

/** Long enough for a machine that is busy with something else. Only a failure waits this long. */
export const PATIENCE_MS = 60_000;
const POLL_MS = 20;

/** Resolves to the first answer that is truthy. `what` finishes the sentence "gave up waiting for". */
export async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
  const deadlineMs = performance.now() + PATIENCE_MS;
  for (;;) {
    const answer = await look();
    if (answer) return answer;
    if (performance.now() > deadlineMs) throw new Error(`gave up waiting for ${what}`);
    await sleep(POLL_MS);
  }
}
