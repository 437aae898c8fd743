// What can befall a proxy or a game server. One of each suffers at a time, and never the last.
import { setTimeout as sleep } from "node:timers/promises";
import { hasExited } from "../../model/resources/pod.ts";
import type { Dice } from "../sim/world/dice.ts";
import type { ClusterNetwork } from "../support/control-plane/cluster-network.ts";
import type { Installation } from "../support/control-plane/installation.ts";
import type { Crowd } from "./crowd.ts";

export interface PodScene {
  usher: Installation;
  network: ClusterNetwork;
  crowd: Crowd;
  dice: Dice;
  pod: string;
  /** When each proxy was killed, or frozen for good. */
  diedAtMs: Map<string, number>;
  /** Keeps faults from the coordinator until it has dealt with what `act` does to the pod. */
  inPlainSight: (act: () => Promise<boolean>) => Promise<boolean>;
}

/** Resolves to whether it took effect. It does not if the pod had just ended by itself. */
export type PodFault = (scene: PodScene) => Promise<boolean>;

/** Nobody may be moved or dropped for one of these. */
const PAUSE_MS = [1_000, 10_000] as const;
/** Past Velocity's read timeout. */
const HANG_SECONDS = 35;
const REPLACED_WITHIN_MS = 240_000;

export const POD_FAULTS = {
  proxy: {
    killed: (scene) => endProxy(scene, "SIGKILL"),
    // Otherwise hardly a coordinator lasts long enough to count anything.
    "killed in plain sight": (scene) => scene.inPlainSight(() => endProxy(scene, "SIGKILL")),
    paused: pause,
    "frozen until Usher stops it": (scene) => endProxy(scene, "SIGSTOP"),
  },
  server: {
    killed: async (scene) => signal(scene, "SIGKILL") && hasEnded(scene),
    paused: pause,
    frozen: async (scene) => signal(scene, "SIGSTOP") && killLater(scene),
    async "main thread hung"(scene) {
      const player = scene.crowd.players.find(({ server }) => server === scene.pod);
      player?.command(`/hang ${2 * HANG_SECONDS}`);
      return player !== undefined && killLater(scene);
    },
  },
} satisfies Record<string, Record<string, PodFault>>;

export function isRunning(network: ClusterNetwork, name: string): boolean {
  const pod = network.find("Pod", name);
  return pod !== undefined && !hasExited(pod);
}

async function endProxy(scene: PodScene, how: NodeJS.Signals): Promise<boolean> {
  if (!signal(scene, how)) return false;
  scene.diedAtMs.set(scene.pod, Date.now());
  return hasEnded(scene);
}

async function pause(scene: PodScene): Promise<boolean> {
  if (!signal(scene, "SIGSTOP")) return false;
  await sleep(scene.dice.between(...PAUSE_MS));
  return signal(scene, "SIGCONT");
}

/** As a game server's own watchdog does. */
async function killLater(scene: PodScene): Promise<boolean> {
  await sleep(HANG_SECONDS * 1_000);
  signal(scene, "SIGKILL");
  return hasEnded(scene);
}

async function hasEnded({ network, pod }: PodScene): Promise<true> {
  const deadlineMs = performance.now() + REPLACED_WITHIN_MS;
  while (isRunning(network, pod)) {
    if (performance.now() > deadlineMs) throw new Error(`${pod} was never stopped`);
    await sleep(250);
  }
  return true;
}

function signal({ usher, pod }: PodScene, how: NodeJS.Signals): boolean {
  const runs = usher.runs(pod);
  if (runs) usher.signal(pod, how);
  return runs;
}
