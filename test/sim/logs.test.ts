import { expect, it } from "vitest";
import { Sim } from "./world/sim.ts";

const PINO_DEBUG = 20;

it("every transfer's story has an end, through a restart and quits, and names no address", async () => {
  const transfer = { forceAfterSeconds: 0, admission: "Announced" };
  const sim = await Sim.start({ edge: { update: { transfer } } });
  sim.runtime.log.level = "trace";
  const players = await sim.joinMany(12);
  const told = (message: string) => sim.logs.filter(({ msg }) => msg === message);

  await sim.edit("edge", { image: "proxy:2" });
  await sim.until(() => sim.ledger().length > 0, undefined, 0.001);
  players.find(({ name }) => name === sim.ledger()[0].player)!.quit();
  await sim.until(() => players.some(({ inTransit }) => inTransit), undefined, 0.001);
  sim.services.crashCoordinator();
  sim.services.startCoordinator();
  await sim.settle();

  const stories = new Set(
    told("transfer ordered").map(({ transfer: id }) =>
      sim.logs
        .filter((line) => line.transfer === id && line.level > PINO_DEBUG)
        .map(({ msg, outcome }) => outcome ?? msg.replace("transfer ", ""))
        .join(", "),
    ),
  );
  expect([...stories].toSorted()).toEqual([
    "ordered, called off",
    "ordered, landed",
    "ordered, taken over, landed",
  ]);
  const naming = sim.logs.filter((line) =>
    players.some(({ address }) => JSON.stringify(line).includes(address)),
  );
  expect(new Set(naming.map(({ level }) => level))).toEqual(new Set([PINO_DEBUG]));
});
