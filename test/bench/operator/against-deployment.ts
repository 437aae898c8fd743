// What a large group costs the operator and the API server, on a real control plane.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Label } from "../../../model/resources/pod.ts";
import { ClusterNetwork } from "../../support/control-plane/cluster-network.ts";
import { Installation } from "../../support/control-plane/installation.ts";
import { LIGHT, LIGHT_SECRET } from "../../support/control-plane/light-server.ts";
import type { Shape } from "../../support/network-shape.ts";
import { until } from "../../support/until.ts";
import { countProcessorTime } from "../allocation/processor-time.ts";
import type { Figure } from "../benchmark.ts";
import { Hopping } from "./hopping.ts";
import { ARENA, startDeployment, startGroup } from "./starts.ts";

const SIZES = [100, 1_000];
const SERVERS_PER_PLAYER = 5;
/** Of the controller manager's calls a second: none that it could reach, and its default. */
const LIMITS = { lifted: 10_000, usual: 20 };
const MOST_DEPLOYMENTS = 3;
const MOST_MB = 250;
const WINDOW_SECONDS = 10;
/** Ten a second, and the edges of the window may each hold a second's worth. */
const MOST_COUNTS = 10 * (WINDOW_SECONDS + 1);

const SHAPE: Shape = {
  servers: { hub: { env: [LIGHT], maxPlayers: 1_000 } },
  network: { forwardingSecretRef: { name: "light" } },
  documents: [
    {
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: "light" },
      stringData: { secret: LIGHT_SECRET },
    },
  ],
};

export async function operator(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const size of SIZES) {
    for (const figure of await onItsOwnCluster(size))
      figures.push({ ...figure, what: `${size} servers: ${figure.what}` });
  }
  return figures;
}

async function onItsOwnCluster(size: number): Promise<Figure[]> {
  const usher = await Installation.start();
  const network = new ClusterNetwork(usher);
  let keepLogs = true;
  try {
    await network.start(SHAPE);
    network.stopWatching();
    const figures = await measure(usher, network, size);
    keepLogs = false;
    return figures;
  } finally {
    await network.stop();
    await usher.stop({ keepLogs });
  }
}

async function measure(usher: Installation, network: ClusterNetwork, size: number) {
  const { plane } = usher;
  const pod = network.find("Pod", network.servers("hub")[0].metadata.name)!;
  const leader = await usher.leaderOf("operator");

  await plane.limitControllers(LIMITS.lifted);
  const lifted = await accounted("Deployment", () => startDeployment(usher, pod, size));
  plane.audit.forget();
  const group = await accounted("ServerGroup", () => startGroup(usher, network.namespace, size));
  const toStart = operatorsWrites(usher).length;
  const inPlay = await play(usher, network, size);
  const memory = peakMb(usher.pidOf(leader));
  if (leader !== (await usher.leaderOf("operator"))) throw new Error("the operator lost its Lease");
  await plane.limitControllers(LIMITS.usual);
  const usual = await startDeployment(usher, pod, size);

  return [
    { what: "a Deployment, at the usual rate limit", measured: usual, unit: "s" },
    { what: "a Deployment, with no rate limit", measured: lifted, unit: "s" },
    { what: "a ServerGroup", measured: group, bound: MOST_DEPLOYMENTS * lifted, unit: "s" },
    { what: "writes to start it", measured: toStart, unit: "" },
    { what: "the operator's peak memory", measured: memory, bound: MOST_MB, unit: "MB" },
    ...inPlay,
  ] satisfies Figure[];
}

/** Counts the writes while players stay where they are, and then while they keep moving. */
async function play(usher: Installation, network: ClusterNetwork, size: number): Promise<Figure[]> {
  const { cluster } = usher;
  const players = await Promise.all(
    Array.from({ length: size / SERVERS_PER_PLAYER }, (_, index) => network.join(`Player${index}`)),
  );
  await until("the writes to end", async () => (await writesDuring(usher, 2)).length === 0);
  const atRest = await writesDuring(usher, WINDOW_SECONDS);

  const servers = (await cluster.list("Server", network.namespace))
    .filter(({ spec }) => spec.groupRef.name === ARENA)
    .map(({ metadata }) => metadata.name);
  const hopping = new Hopping(players, servers);
  await until("two tours of the servers", () => hopping.switches > 2 * size);
  // A pod that gets a player is marked at once, and only the taking off of a mark can wait.
  const labelSelector = `${Label.occupied}!=true`;
  const unmarked = await cluster.list("Pod", network.namespace, { labelSelector });
  const before = hopping.switches;
  const busy = await accounted("Switches", () => writesDuring(usher, WINDOW_SECONDS));
  const switches = hopping.switches - before;
  await hopping.stop();

  const row = (what: string, { length }: string[], bound: number): Figure => ({
    what: `writes in ${WINDOW_SECONDS} s ${what}`,
    measured: length,
    bound,
    unit: "",
  });
  const statuses = busy.filter((resource) => resource !== "pods");
  return [
    row("at rest", atRest, 0),
    row(`of ${switches} switches, to statuses`, statuses, MOST_COUNTS),
    row(`of ${switches} switches, with pods' labels`, busy, 2 * MOST_COUNTS + unmarked.length),
  ];
}

async function writesDuring(usher: Installation, seconds: number): Promise<string[]> {
  usher.plane.audit.forget();
  await sleep(seconds * 1000);
  return operatorsWrites(usher);
}

/** A leader renews its Lease whatever happens, and a review of a token stores nothing. */
function operatorsWrites({ plane }: Installation): string[] {
  return plane.audit.writes().filter((resource) => !["leases", "tokenreviews"].includes(resource));
}

async function accounted<T>(what: string, work: () => Promise<T>): Promise<T> {
  const used = countProcessorTime();
  const result = await work();
  const costs = [...used()].flatMap(([program, ms]) => (ms > 0 ? `${program} ${ms / 1000}` : []));
  console.log(`  ${what}, in processor seconds: ${costs.join(", ")}`);
  return result;
}

/** The most that was ever resident. */
function peakMb(pid: number): number {
  const [, kibibytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))!;
  return (Number(kibibytes) * 1024) / 1e6;
}
