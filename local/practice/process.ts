import type { Listener } from "./listener.ts";

/** Runs a practice program until it closes, is signalled or loses its stdin, and then exits. */
export async function runUntilStopped(start: () => Promise<Listener>): Promise<never> {
  const stopped = new Promise((resolve) => {
    process.on("SIGTERM", resolve).on("SIGINT", resolve);
    // The runner holds the other end, so this closes even when the runner is killed outright.
    process.stdin.on("end", resolve).on("error", resolve).resume();
    process.stdout.on("error", resolve);
  });
  try {
    const program = await start();
    await Promise.race([stopped, program.closed]);
    await program.close();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
  process.exit(0);
}
