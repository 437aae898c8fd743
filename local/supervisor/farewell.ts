// Tells the players that the network stops.
import { sleep, systemClock } from "../../runtime/clock.ts";
import type { LocalNetwork } from "./network.ts";

const READING_MS = 2_000;
const LOOK_MS = 100;
/** An agent tries again at least every 5 s. */
const RECONNECT_MS = 7_000;

export function alertPlayers(
  { service, namespace }: LocalNetwork,
  message: string,
): Promise<unknown> {
  const actor = { kind: "client", name: "usher", access: "write" } as const;
  const action = { verb: "alert", message } as const;
  return service?.coordinator.execute({ namespace, actor, action }) ?? Promise.resolve();
}

/** Resolves once they have had time to read it. It never fails, since the stop must follow. */
export async function sayFarewell(network: LocalNetwork): Promise<void> {
  try {
    network.audit("down");
    await hearsProxies(network);
    if (!network.service?.coordinator.state(network.namespace).playerCount()) return;
    await alertPlayers(network, "The network is stopping now.");
    await sleep(systemClock, READING_MS);
  } catch (error) {
    network.runtime.log.debug({ err: error }, "the players were not told of the stop");
  }
}

/** The agents of a network that has just been adopted take a moment to come back. */
export async function hearsProxies({ service, namespace, isAdopted }: LocalNetwork): Promise<void> {
  const areAllHeard = () => {
    try {
      const proxies = [...(service?.coordinator.state(namespace).proxies.values() ?? [])];
      return proxies.every(({ heard, topology }) => heard ?? !topology?.hasServed);
    } catch {
      // The operator has not spoken yet.
      return false;
    }
  };
  for (let looks = RECONNECT_MS / LOOK_MS; isAdopted && looks > 0 && !areAllHeard(); looks--)
    await sleep(systemClock, LOOK_MS);
}
