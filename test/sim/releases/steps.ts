import { Sim, type Setup } from "../world/sim.ts";

export const MOVING = { update: { maxStaleSeconds: 1 } };
export const TRANSFERS = { update: { transfer: { forceAfterSeconds: 0 } } };

/** A network with probation as it is by default, and that many players on its hubs. */
export async function startWith(
  count: number,
  { edge = {}, hub = {}, ...rest }: Setup & { hub?: object } = {},
) {
  const servers = { hub: { maxPlayers: 60, replicas: 2, ...hub }, ...rest.servers };
  const sim = await Sim.start({ ...rest, probation: true, edge, servers });
  return { sim, players: await sim.joinMany(count) };
}

export const stageOf = (sim: Sim, group: string) => sim.releases(group)[0].stage;

export const untilStage = (sim: Sim, group: string, stage: string) =>
  sim.until(() => stageOf(sim, group) === stage, 400);

export const imageOf = (sim: Sim, pod: string | undefined) =>
  sim.store.find("Pod", sim.namespace, pod ?? "")?.spec.containers[0].image;

/** Of the group's pods that run. */
export const imagesOf = (sim: Sim, group: string) =>
  [...sim.proxies.keys(), ...sim.servers.keys()]
    .filter((pod) => pod.startsWith(`${group}-`))
    .map((pod) => imageOf(sim, pod));

export const disconnected = (sim: Sim) => sim.players.filter(({ disconnect }) => disconnect);

export const isUp = (sim: Sim, group: string, image: string) =>
  sim
    .serversOf(group)
    .some(({ name }) => sim.server(name)?.status?.registered && imageOf(sim, name) === image);

/** Returns once players can be sent to a server of it. */
export async function release(sim: Sim, image: string, group = "hub") {
  await sim.edit(group, { image });
  await sim.until(() => isUp(sim, group, image));
  await sim.pass(0.2);
}
