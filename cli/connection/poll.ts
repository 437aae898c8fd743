import { setTimeout as sleep } from "node:timers/promises";
import { StateDir } from "../../local/state/state-dir.ts";
import { messageOf } from "../../model/errors.ts";
import { connect, localEndpoint } from "./connect.ts";
import type { Connection, TargetOptions } from "./connection.ts";

export type Look<T> = { seen: T; trouble?: undefined } | { seen?: undefined; trouble: string };

/**
 * Reads a network again and again. A failure of the first read is thrown, since the target may be
 * wrong. A later one is only reported, since the network may come back.
 */
export async function* poll<T>(
  target: TargetOptions,
  intervalMs: number,
  read: (connection: Connection) => Promise<T>,
): AsyncGenerator<Look<T>, never> {
  const first = await connect(target);
  // `usher up` comes back on another port. While it is away, the kubeconfig must not take its place.
  const stateDir = new StateDir(target.stateDir);
  const isLocal = localEndpoint(target) !== undefined;
  const reconnect = async () => (isLocal ? connect({ stateDir: stateDir.path }) : first);

  yield { seen: await read(first) };
  for (;;) {
    await sleep(intervalMs);
    yield await reconnect()
      .then(read)
      .then(
        (seen) => ({ seen }),
        (error: unknown) => ({ trouble: messageOf(error) }),
      );
  }
}
