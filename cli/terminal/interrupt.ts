import type { LocalNetwork } from "../../local/supervisor/network.ts";
import { complain } from "./output.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A terminal and npm each pass on the same Ctrl-C. */
const ECHO_MS = 500;

/**
 * Runs `use` on a network, and stops the network however that ends. The first Ctrl-C aborts the
 * signal that `use` is given. A second one kills the pods.
 */
export async function withNetwork(
  start: () => Promise<LocalNetwork>,
  use: (network: LocalNetwork, interrupted: AbortSignal) => Promise<void>,
): Promise<"finished" | "interrupted"> {
  const controller = new AbortController();
  let firstAtMs: number | undefined;
  // Until it has started there is no pod, and Ctrl-C may end the process as it would any other.
  const network = await start();
  const kill = () => network.runner?.kill();
  const interrupt = () => {
    if (firstAtMs === undefined) complain("\nstopping; press Ctrl-C again to kill the pods");
    else if (performance.now() - firstAtMs > ECHO_MS) kill();
    firstAtMs ??= performance.now();
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  process.on("exit", kill);
  try {
    await use(network, controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    await network.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  return controller.signal.aborted ? "interrupted" : "finished";
}
