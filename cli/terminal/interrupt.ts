import type { LocalNetwork } from "../../local/supervisor/network.ts";
import { complain } from "./output.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A terminal and npm each pass on the same Ctrl-C. */
const ECHO_MS = 500;

/** The first Ctrl-C aborts the signal that is returned. A second one kills the network's pods. */
export function onInterrupt(network: () => LocalNetwork): AbortSignal {
  const controller = new AbortController();
  let firstAtMs: number | undefined;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      if (firstAtMs === undefined) complain("\nstopping; press Ctrl-C again to kill the pods");
      // Only a person's. `usher down` and systemd may both ask, and a world must have time to save.
      else if (signal === "SIGINT" && performance.now() - firstAtMs > ECHO_MS)
        network().runner?.kill();
      firstAtMs ??= performance.now();
      controller.abort();
    });
  }
  return controller.signal;
}
