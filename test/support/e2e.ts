// Ties a live network to a test file. USHER_E2E_PROXY says which proxy it runs.
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished } from "vitest";
import { openFrontDoor } from "../../local/door/front-door.ts";
import type { Address } from "../../model/address.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { LiveNetwork, type ProxyKind } from "./live-network.ts";
import type { Shape } from "./network-shape.ts";
import { paced, PATIENCE_MS, POLL_MS, until } from "./until.ts";

function proxyKind(): ProxyKind {
  const kind = process.env["USHER_E2E_PROXY"] || "practice";
  if (kind === "practice" || kind === "velocity") return kind;
  throw new Error(`USHER_E2E_PROXY is '${kind}', and must be practice or velocity`);
}

export const IS_VELOCITY = proxyKind() === "velocity";

/** One network for the tests of a suite, which may run at once. Nothing is tidied between them. */
export function useSharedNetwork(shape: Shape = {}): LiveNetwork {
  const network = new LiveNetwork(proxyKind(), shape);
  let keepLogs = true;

  beforeAll(async () => {
    await network.start();
    keepLogs = false;
  });
  afterEach(({ task }) => {
    keepLogs ||= task.result?.state === "fail";
  });
  afterAll(() => network.stop({ keepLogs }));
  return network;
}

/** One network for the tests of a file. Each finds it settled and empty, with every door open. */
export function useNetwork(shape: Shape = {}): LiveNetwork {
  const network = useSharedNetwork(shape);

  beforeEach(async () => {
    await until("the last test's players to be gone", () => network.players().length === 0);
    for (const { name, door } of network.state.servers.values()) {
      if (door === "Closed") await network.door(name, "Open");
    }
    await network.settled();
  });
  afterEach(() => network.quitAll());
  return network;
}

/**
 * A front end that lasts for one test. It can add a PROXY header for a client that sends none. A
 * test that runs beside others must give its own `onTestFinished`.
 */
export async function openFrontEnd(
  backends: () => Address[],
  options: { proxyProtocol: boolean; onTestFinished?: typeof onTestFinished },
): Promise<Address> {
  const host = "127.0.0.1";
  const { proxyProtocol, onTestFinished: afterwards = onTestFinished } = options;
  const door = await openFrontDoor({ host, port: 0, backends, proxyProtocol, log: silentLogger });
  afterwards(() => door.close());
  return { host, port: door.port };
}

/** Like `expect`, for something that is on its way. */
export function expectSoon<T>(read: () => T) {
  return expect.poll(paced(read), { timeout: PATIENCE_MS, interval: POLL_MS });
}
