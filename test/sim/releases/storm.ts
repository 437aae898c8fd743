// One release under ordinary life, to measure how often the verdict is wrong.
import { Dice } from "../world/dice.ts";
import type { SimPlayer } from "../world/player.ts";
import { Sim } from "../world/sim.ts";

/** Of each player, in an hour. The ban's words do not give it away. */
const OF_A_PLAYER = { quits: 6, isBanned: 0.25, isKickedByAPlugin: 0.25, losesTheLine: 0.5 };
/** Of the whole network, in an hour. */
const OF_THE_NETWORK = { joins: 120, crash: 1, outage: 1, roundsEnd: 2, failover: 4 };
const STEP_SECONDS = 1;
const LONGEST_SECONDS = 400;

export const isBad = (seed: number) => seed % 5 === 0;

/** Resolves to whether the release was rejected. A bad one drops a third of its players, who are 20. */
export async function runReleaseStorm(seed: number): Promise<boolean> {
  const dice = new Dice(seed);
  const group = dice.pick(["edge", "hub"])!;
  const sim = await Sim.create({
    seed,
    probation: true,
    edge: { update: { transfer: { forceAfterSeconds: dice.pick([0, 15]) } } },
    servers: {
      hub: { replicas: 2, maxPlayers: 60, update: { maxStaleSeconds: dice.pick([1, 15]) } },
    },
  });
  await sim.pass(5);
  const join = () =>
    sim.dial({
      address: dice.chance(0.1) ? "192.0.2.1" : undefined,
      rejoinSeconds: dice.pick([0, 10]),
    });
  for (let count = isBad(seed) ? 20 : dice.between(2, 30); count > 0; count--) {
    if (isBad(seed)) sim.dial({ rejoinSeconds: dice.pick([0, 10]) });
    else join();
  }
  await sim.pass(2);
  await sim.edit(group, { image: isBad(seed) ? "drops-a-third" : "good" });

  const happens = (perHour: number) => dice.chance((perHour * STEP_SECONDS) / 3600);
  const stage = () => sim.releases(group)[0].stage;
  for (let seconds = 0; seconds < LONGEST_SECONDS; seconds += STEP_SECONDS) {
    await sim.pass(STEP_SECONDS);
    if (stage() === "Rejected" || stage() === "Good") break;
    for (const player of sim.players.filter(({ server }) => server))
      befall(sim, player, happens, !isBad(seed));
    if (!isBad(seed) && happens(OF_THE_NETWORK.joins)) join();
    if (happens(OF_THE_NETWORK.crash))
      sim.crash(dice.pick([...sim.proxies.keys(), ...sim.servers.keys()])!, dice.pick([1, 137]));
    if (happens(OF_THE_NETWORK.roundsEnd))
      sim.restart(dice.pick([...sim.servers.keys()]) ?? "", dice.pick([100, 1_000]));
    if (happens(OF_THE_NETWORK.outage) && hasBothReleases(sim, group))
      outage(sim, group, dice.pick([0.3, 1])!);
    if (happens(OF_THE_NETWORK.failover)) restart(sim, dice.pick(["Operator", "Coordinator"])!);
  }
  return stage() === "Rejected";
}

function befall(
  sim: Sim,
  player: SimPlayer,
  happens: (perHour: number) => boolean,
  mayQuit: boolean,
) {
  if (mayQuit && happens(OF_A_PLAYER.quits)) player.quit();
  else if (happens(OF_A_PLAYER.isBanned)) sim.kick(player, "Flying is not allowed here");
  else if (happens(OF_A_PLAYER.isKickedByAPlugin))
    player.connection!.proxy.putOut(player.connection!);
  else if (happens(OF_A_PLAYER.losesTheLine)) player.loseLine();
}

/** With the old release gone, nothing could tell an outage from a fault. */
function hasBothReleases(sim: Sim, group: string) {
  const { podHash } = sim.releases(group)[0];
  return sim.players.some((player) => {
    const pod = sim.store.find(
      "Pod",
      sim.namespace,
      (group === "edge" ? player.proxy : player.server) ?? "",
    );
    return pod && pod.metadata.labels!["usher.cloud/pod-hash"] !== podHash;
  });
}

/** A plugin's database fails, and it puts out that share of the players, on either release. */
function outage(sim: Sim, group: string, share: number) {
  for (const player of sim.players.filter(({ server }) => server && sim.dice.chance(share))) {
    if (group === "hub") sim.kick(player, "The database is down");
    else player.connection!.proxy.putOut(player.connection!);
  }
}

function restart(sim: Sim, service: "Operator" | "Coordinator") {
  sim.services[`crash${service}`]();
  sim.clock.after(3_000, () => sim.services[`start${service}`]());
}
