import { inEnglish } from "../../../agent/texts.ts";
import type { SimPlayer } from "./player.ts";
import { type Setup, Sim } from "./sim.ts";

export const HOSTNAME = "survival.example.net";
export const PERSISTENT = { type: "Persistent", storage: { size: "1Gi" } };
export const SLEEPY = { idle: { stopAfterSeconds: 60 } };

export function start(survival: object = {}, setup: Setup = {}) {
  const spec = { ...PERSISTENT, routing: { hostnames: [HOSTNAME] }, ...survival };
  return Sim.start({ ...setup, servers: { survival: spec, ...setup.servers } });
}

export async function startAsleep(survival: object = {}, setup: Setup = {}) {
  const sim = await start({ ...SLEEPY, ...survival }, setup);
  await untilPhase(sim, "Sleeping");
  await sim.settle();
  return sim;
}

export function phaseOf(sim: Sim, name = "survival-0") {
  return sim.server(name)?.status?.phase;
}

export function untilPhase(sim: Sim, phase: string, name = "survival-0") {
  return sim.until(() => phaseOf(sim, name) === phase);
}

export function podOf(sim: Sim, name = "survival-0") {
  return sim.store.find("Pod", sim.namespace, name)?.metadata.uid;
}

export function claimsOf(sim: Sim) {
  return sim.store
    .all("PersistentVolumeClaim")
    .toSorted((a, b) => a.metadata.name.localeCompare(b.metadata.name));
}

export function heard(player: SimPlayer) {
  return player.chat.map(inEnglish);
}

/** The groups that a player has been in, in order. */
export function journeyOf(player: SimPlayer) {
  return player.joined.map((server) => server.split("-")[0]);
}
