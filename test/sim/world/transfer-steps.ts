import { type Setup, Sim } from "./sim.ts";

export const HOME = "192.0.2.1";

export function startWith(transfer: object, { edge, ...setup }: Setup = {}) {
  return Sim.start({ servers: { arena: {} }, edge: { ...edge, update: { transfer } }, ...setup });
}

/** Resolves to the time at which the old proxies began to drain. */
export async function roll(sim: Sim, change: object = { image: "proxy:2" }) {
  await sim.edit("edge", change);
  await sim.until(() => sim.edge()[0]!.drain);
  return sim.edge()[0]!.drain!.startedAtMs;
}
