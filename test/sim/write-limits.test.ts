import { expect, it } from "vitest";
import { Label } from "../../model/resources/pod.ts";
import { Sim } from "./world/sim.ts";

const SERVERS = 40;

/** Each player is alone on a server of their own, and as many servers are empty. */
async function halfFull() {
  const sim = await Sim.start({ servers: { arena: { replicas: SERVERS } } });
  const servers = sim.serversOf("arena").map(({ name }) => name);
  const players = await sim.joinMany(SERVERS / 2);
  const hop = (lap: number) =>
    players.forEach((player, index) => player.switchTo(servers[2 * index + (lap % 2)]));
  const marked = () =>
    servers.filter(
      (name) =>
        sim.store.find("Pod", sim.namespace, name)?.metadata.labels?.[Label.occupied] === "true",
    );
  hop(0);
  await sim.settle();
  return { sim, players, hop, marked };
}

it("players who keep filling and emptying servers cause few writes, and stay guarded", async () => {
  const { sim, players, hop, marked } = await halfFull();
  const before = sim.writes.length;
  for (let lap = 1; lap <= 20; lap++) {
    hop(lap);
    await sim.pass(0.5);
    expect(marked()).toEqual(expect.arrayContaining(players.map(({ server }) => server)));
  }
  expect(players.map(({ joined }) => joined.length)).toEqual(players.map(() => 22));
  // Ten a second, a new mark for each that those took off, and one for each server that had none.
  expect(sim.writes.length - before).toBeLessThanOrEqual(2 * 110 + SERVERS / 2);

  await sim.settle();
  expect(new Set(marked())).toEqual(new Set(players.map(({ server }) => server)));
});
