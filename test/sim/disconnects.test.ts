import { describe, expect, it } from "vitest";
import { decodeAgentMessage, encodeAgentMessage, EndCause } from "../../agent-protocol/messages.ts";
import type { SimPlayer } from "./world/player.ts";
import type { SimProxy } from "./world/proxy.ts";
import { Sim } from "./world/sim.ts";
import { roll, startWith } from "./world/transfer-steps.ts";

const listed = (sim: Sim) => sim.disconnects().disconnects;

/** As a frozen proxy does when it is woken to be stopped. */
function speakOnceMore(sim: Sim, { name, podUid }: SimProxy, player: object) {
  const outlet = { send() {}, close() {} };
  const inlet = sim.services.coordinator!.acceptAgent(
    { namespace: sim.namespace, name, podUid },
    outlet,
  );
  const ending = { number: 1, player, cause: EndCause.END_CAUSE_PROXY_LOST };
  for (const message of [{ hello: { reportsEndings: true } }, { roster: { endings: [ending] } }])
    inlet.receive(decodeAgentMessage(encodeAgentMessage(message)));
}

describe("a connection's end", () => {
  it.each<[string, (sim: Sim, player: SimPlayer) => unknown]>([
    ["KickedByServer", (sim, player) => sim.kick(player)],
    ["KickedByProxy", (_, { connection }) => connection!.proxy.putOut(connection!)],
    ["KickedByProxy", (_, player) => player.loseLine()],
    ["ServerLost", (sim, { server }) => sim.crash(server!)],
    ["ServerLost", (sim, { server }) => sim.restart(server!)],
    ["ServerLost", (sim, { server }) => sim.servers.get(server!)!.hang(40)],
    ["ProxyLost", (sim, { proxy }) => sim.crash(proxy!)],
    ["Deadline", (sim) => sim.remove("ServerGroup", "hub")],
  ])("is counted once, as %s (%#)", async (cause, befall) => {
    const sim = await Sim.start();
    const player = await sim.join();
    const { name, uuid, server, proxy } = player;
    await befall(sim, player);
    await sim.pass(200);

    expect(player.disconnect).toBeDefined();
    expect(listed(sim)).toMatchObject([{ player: name, uuid, cause, server, proxy }]);
    expect(sim.disconnects().blindSpots).toEqual([]);
  });

  it("is counted when a proxy dies under a client that ignored its transfer and is back already", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join({ client: "ignores transfers", rejoinSeconds: 2 });
    await roll(sim);
    await sim.pass(30);
    sim.services.crashOperator();
    sim.crash(player.proxy!);
    await sim.pass(5);
    sim.services.startOperator();
    await sim.pass(5);
    expect(listed(sim)).toMatchObject([{ cause: "ProxyLost" }]);
  });

  it("is not counted again when a proxy that was given up speaks once more", async () => {
    const sim = await Sim.start();
    const player = await sim.join();
    const { proxy } = player.connection!;
    sim.crash(proxy.name);
    await sim.pass(1);

    speakOnceMore(sim, proxy, { uuid: player.uuid });
    expect(listed(sim)).toMatchObject([{ player: player.name, cause: "ProxyLost" }]);
  });

  it("is not counted when the player quits", async () => {
    const sim = await Sim.start();
    (await sim.join()).quit();
    await sim.pass(120);
    expect(listed(sim)).toEqual([]);
  });

  it("is not counted when the player quits a server that hangs", async () => {
    const sim = await Sim.start();
    const player = await sim.join();
    sim.servers.get(player.server!)!.hang(40);
    await sim.pass(29);
    player.quit();
    await sim.pass(120);
    expect(listed(sim)).toEqual([]);
  });
});

describe("a proxy that dies with transfers ordered", () => {
  /** The orders are on their way to it, and have not been carried out. */
  async function crashUnderOrders(rejoinSeconds?: number) {
    const sim = await startWith({ forceAfterSeconds: 0 }, { edge: { replicas: 1 } });
    const players = [await sim.join({ rejoinSeconds }), await sim.join({ rejoinSeconds })];
    const { proxy } = players[0].connection!;
    const ledger = () => sim.services.coordinator!.transfers(sim.namespace);
    await roll(sim);
    await sim.until(() => ledger().length > 0, 60, 0.001);
    proxy.session.stall(5_000);
    await sim.pass(0.5);
    sim.crash(proxy.name);
    await sim.pass(1);
    expect(players.map(({ transfers }) => transfers)).toEqual([[], []]);
    return { sim, players, proxy: proxy.name, ledger };
  }

  it("leaves the count unknown until it is clear whether they got away", async () => {
    const { sim, proxy } = await crashUnderOrders();
    expect(sim.disconnects()).toMatchObject({
      counts: { ProxyLost: 1 },
      blindSpots: [{ proxy, until: null }],
    });
    await sim.pass(60);
    expect(sim.disconnects()).toMatchObject({ counts: { ProxyLost: 2 }, blindSpots: [] });
  });

  it.each([
    ["join again", 3],
    ["stay away", undefined],
  ])("is blamed for players who %s, and no transfer is", async (_, rejoinSeconds) => {
    const { sim, proxy, ledger } = await crashUnderOrders(rejoinSeconds);
    await sim.pass(70);
    const lost = { cause: "ProxyLost", reason: "the proxy stopped", proxy };
    expect(listed(sim)).toMatchObject([lost, lost]);
    expect([ledger(), sim.events("PlayerLost")]).toEqual([[], []]);
  });
});

it("counts a landing that a proxy died without reporting once, and against that proxy", async () => {
  const sim = await startWith({ forceAfterSeconds: 0 }, { edge: { replicas: 1 } });
  const player = await sim.join({ rejoinSeconds: 20 });
  const old = player.proxy;
  await roll(sim);
  await sim.until(() => player.transfers.length > 0, 60, 0.001);
  const receiver = [...sim.proxies.values()].find(({ name }) => name !== old)!;
  receiver.session.isolate();
  await sim.until(() => player.server && player.proxy === receiver.name);
  sim.crash(receiver.name);
  await sim.pass(90);
  speakOnceMore(sim, receiver, { uuid: player.uuid, transferName: player.name });

  expect(listed(sim)).toMatchObject([{ cause: "ProxyLost", proxy: receiver.name }]);
  expect(sim.events("PlayerLost")).toEqual([]);
});

describe("what the coordinator could not see", () => {
  async function kickUnheard() {
    const sim = await Sim.start();
    const player = await sim.join();
    const { proxy } = player.connection!;
    proxy.session.isolate();
    sim.kick(player, "Griefing");
    await sim.pass(20);
    return { sim, proxy };
  }

  it("is unknown until the proxy tells it, with its own time", async () => {
    const { sim, proxy } = await kickUnheard();
    expect(sim.disconnects()).toMatchObject({
      disconnects: [],
      blindSpots: [{ proxy: proxy.name, until: null, why: "ProxySilent" }],
    });
    const rejoinedAtMs = sim.clock.nowMs();
    proxy.session.rejoin();
    await sim.pass(10);
    expect(sim.disconnects()).toMatchObject({
      disconnects: [{ reason: "Griefing" }],
      blindSpots: [],
    });
    expect(Date.parse(listed(sim)[0].at)).toBeLessThan(rejoinedAtMs - 15_000);
  });

  it("stays unknown if the proxy dies first", async () => {
    const { sim, proxy } = await kickUnheard();
    sim.crash(proxy.name);
    await sim.pass(60);
    expect(sim.disconnects().blindSpots).toMatchObject([
      { proxy: proxy.name, until: expect.any(String) },
    ]);
  });

  it("because it was away is counted by the next, which says since when it knows", async () => {
    const sim = await Sim.start();
    const [before, during] = await sim.joinMany(2);
    sim.kick(before);
    await sim.pass(10);
    sim.services.crashCoordinator();
    sim.kick(during);
    await sim.pass(10);
    const startedAtMs = sim.clock.nowMs();
    sim.services.startCoordinator();
    await sim.pass(10);
    expect(listed(sim).map(({ player }) => player)).toEqual([during.name]);
    expect(Date.parse(sim.disconnects().since)).toBeGreaterThanOrEqual(startedAtMs);
  });
});
