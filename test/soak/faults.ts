// What can befall a service. Each fault is over, or the process is, by the time that it resolves.
import { setTimeout as sleep } from "node:timers/promises";
import { LEASE_SECONDS } from "../../cluster/election.ts";
import type { Dice } from "../sim/world/dice.ts";
import type { Installation, ServiceName } from "../support/control-plane/installation.ts";
import { until } from "../support/until.ts";
import { type Cut, CUTS, type Relay } from "./relay.ts";
import type { Wiring } from "./wiring.ts";

export interface Scene {
  usher: Installation;
  wiring: Wiring;
  dice: Dice;
  service: ServiceName;
  leader: string;
  standby: string;
}

/** Resolves to whether it took effect. A cut does not if nothing was connected. */
export type Fault = (scene: Scene) => Promise<boolean>;

const LEASE_MS = LEASE_SECONDS * 1000;

const OF_EITHER: Record<string, Fault> = {
  "leader killed": (scene) => kill(scene, scene.leader),
  "standby killed": (scene) => kill(scene, scene.standby),

  "leader frozen for less than the Lease": (scene) =>
    freeze(scene, scene.leader, () => sleep(scene.dice.between(1_000, LEASE_MS - 1_000))),

  "leader frozen until it is deposed": (scene) =>
    freeze(scene, scene.leader, async () => {
      const { usher, service, leader, dice } = scene;
      const isDeposed = async () => (await usher.leaderOf(service)) !== leader;
      await until(`the ${service}'s standby to take over`, isDeposed);
      await sleep(dice.between(0, 5_000));
    }),

  "standby frozen": (scene) => freeze(scene, scene.standby, () => aWhile(scene)),

  ...cutsOf("leader cut off from the API server", ({ wiring, leader }) => [
    wiring.toApiServer.get(leader)!,
  ]),
};

export const FAULTS: Record<ServiceName, Record<string, Fault>> = {
  operator: {
    ...OF_EITHER,
    ...cutsOf("cut off from the coordinator", async ({ wiring }) => [await wiring.fromOperator]),
  },
  coordinator: {
    ...OF_EITHER,
    ...cutsOf("cut off from every agent", ({ wiring }) => [...wiring.fromAgent.values()]),
    "cut off from one agent (black hole)"(scene) {
      const connected = [...scene.wiring.fromAgent.values()].filter(({ isInUse }) => isInUse);
      const one = scene.dice.pick(connected);
      return cut(scene, one ? [one] : [], "black hole");
    },
    "leader cut off from everything (black hole)"(scene) {
      const { toApiServer, intoCoordinator } = scene.wiring;
      const relays = [toApiServer, intoCoordinator].map((each) => each.get(scene.leader)!);
      return cut(scene, relays, "black hole");
    },
  },
};

async function kill({ usher, service }: Scene, pod: string): Promise<boolean> {
  usher.signal(pod, "SIGKILL");
  const isMissed = async () => !(await usher.replicasOf(service)).includes(pod);
  return until(`the cluster to miss ${pod}`, isMissed);
}

async function freeze({ usher }: Scene, pod: string, meanwhile: () => Promise<void>) {
  usher.signal(pod, "SIGSTOP");
  await meanwhile();
  usher.signal(pod, "SIGCONT");
  return true;
}

function cutsOf(what: string, relaysOf: (scene: Scene) => Relay[] | Promise<Relay[]>) {
  const entry = (as: Cut): [string, Fault] => [
    `${what} (${as})`,
    async (scene) => cut(scene, await relaysOf(scene), as),
  ];
  return Object.fromEntries(CUTS.map(entry));
}

async function cut(scene: Scene, relays: Relay[], as: Cut): Promise<boolean> {
  const wasConnected = relays.some(({ isInUse }) => isInUse);
  for (const relay of relays) relay.cut(as);
  await aWhile(scene);
  for (const relay of relays) relay.mend();
  return wasConnected;
}

/** As often shorter than the Lease and a session's patience as it is longer. */
function aWhile({ dice }: Scene): Promise<void> {
  return sleep(dice.between(1_000, 2 * LEASE_MS));
}
