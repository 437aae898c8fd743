// How soon a standby is at work after its leader has stopped, on a real control plane.
import { ClusterNetwork } from "../support/control-plane/cluster-network.ts";
import { Installation, type ServiceName, SERVICES } from "../support/control-plane/installation.ts";
import { PROXY_GROUP } from "../support/network-shape.ts";
import { until } from "../support/until.ts";
import type { Figure } from "./benchmark.ts";

const SAMPLES = 3;
const ENDINGS = [
  { signal: "SIGTERM", what: "a clean stop", bound: 2 },
  { signal: "SIGKILL", what: "a kill", bound: 10 },
] as const;

/** Called once the old leader is gone. Resolves when another has done a piece of its work. */
type AtWork = (usher: Installation, network: ClusterNetwork) => Promise<unknown>;

const AT_WORK: Record<ServiceName, AtWork> = {
  async operator({ cluster }, network) {
    const hub = network.group("hub");
    const drain = { timeoutSeconds: hub.spec.drain.timeoutSeconds + 1 };
    const { generation } = (await cluster.patch(hub, { spec: { drain } })).metadata;
    await until(
      "the edit to be observed",
      () => network.group("hub").status?.observedGeneration === generation,
    );
  },
  coordinator: (usher) => until("the operator to reach it", () => usher.isLinked()),
};

export async function failover(): Promise<Figure[]> {
  const usher = await Installation.start();
  const network = new ClusterNetwork(usher);
  let keepLogs = true;
  try {
    await network.start({ proxies: 2 });
    const players = await network.joinPlayers(4);
    const figures: Figure[] = [];
    for (const service of SERVICES) {
      for (const { signal, what, bound } of ENDINGS) {
        const seconds: number[] = [];
        while (seconds.length < SAMPLES)
          seconds.push(await sample(usher, network, service, signal));
        figures.push({
          what: `The ${service}'s standby works after ${what}, worst of ${SAMPLES}`,
          measured: Math.max(...seconds),
          bound,
          unit: "s",
        });
      }
    }
    if (players.some(({ disconnect }) => disconnect)) throw new Error("a player was disconnected");
    keepLogs = false;
    return figures;
  } finally {
    await network.stop();
    await usher.stop({ keepLogs });
  }
}

async function sample(
  usher: Installation,
  network: ClusterNetwork,
  service: ServiceName,
  signal: "SIGTERM" | "SIGKILL",
): Promise<number> {
  await usher.ready();
  await until("the players to be counted", () => network.group(PROXY_GROUP).status?.players);

  const beganMs = performance.now();
  await usher.signalLeader(service, signal);
  await AT_WORK[service](usher, network);
  return (performance.now() - beganMs) / 1000;
}
