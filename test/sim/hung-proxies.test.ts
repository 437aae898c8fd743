import { describe, expect, it } from "vitest";
import { drawTree } from "../../cli/status/tree.ts";
import { inEnglish } from "../../model/text/phrase.ts";
import { why } from "../../view/why.ts";
import type { SimPlayer } from "./world/player.ts";
import type { Sim } from "./world/sim.ts";
import { startWith } from "./world/transfer-steps.ts";

const CLIENT_TIMEOUT_MS = 30_000;

/** Joins hang, and its clients give up after 30 s. Returns what ends the freeze. */
function freeze(sim: Sim, name: string) {
  const proxy = sim.proxies.get(name)!;
  const accept = proxy.accept.bind(proxy);
  const backlog: Parameters<typeof accept>[] = [];
  proxy.accept = (...login) => void backlog.push(login);
  proxy.pings = "hangs";
  proxy.session.isolate();
  const cancel = sim.clock.after(CLIENT_TIMEOUT_MS, () => {
    sim.invariants.excuse(name, "it froze");
    for (const connection of proxy.connections.values()) proxy.close(connection, "timed out");
  });
  return () => {
    cancel();
    proxy.accept = accept;
    proxy.pings = "answers";
    proxy.session.rejoin();
    for (const login of backlog) accept(...login);
  };
}

/** What `usher status` and `usher why` print. */
function told(sim: Sim, group: string) {
  const view = sim.services.coordinator!.view(sim.namespace);
  const nowMs = sim.clock.nowMs();
  const canvas = { nowMs, columns: Infinity, colour: false };
  return {
    status: drawTree({ view, transfers: [], disconnects: sim.disconnects() }, canvas).join("\n"),
    why: why(group, view, () => [], nowMs)
      .map(inEnglish)
      .join("\n"),
  };
}

function expectUndisturbed(players: SimPlayer[]) {
  for (const { server, disconnect, joined, transfers } of players)
    expect([[server], disconnect, transfers]).toEqual([joined, undefined, []]);
}

const names = (sim: Sim) => [...sim.proxies.keys()];

describe.each([
  ["on one machine", false],
  ["on Kubernetes", true],
])("%s, the only proxy", (_, inCluster) => {
  async function start() {
    const sim = await startWith({ forceAfterSeconds: 0 }, { inCluster, edge: { replicas: 1 } });
    const players = await sim.joinMany(3);
    return { sim, players, only: players[0]!.proxy! };
  }

  it("is replaced when it freezes, and is named meanwhile", async () => {
    const { sim, players, only } = await start();
    freeze(sim, only);
    await sim.pass(18);
    expect(told(sim, "edge").status).toMatch(new RegExp(`${only} .* not answering for \\d+s`));
    expect(told(sim, "edge").why).toContain(`${only} hangs`);
    await sim.until(() => sim.condition("edge", "Ready")?.status === "False", 5);

    await sim.pass(6);
    const newcomer = await sim.join();
    expect([newcomer.server, newcomer.proxy === only]).toEqual([players[0]!.joined[0], false]);

    await sim.pass(25);
    for (const player of players) player.rejoin();
    await sim.settle();
    expect(players.map(({ proxy }) => proxy)).toEqual(players.map(() => newcomer.proxy));
    expect(names(sim)).toEqual([newcomer.proxy]);
    expect(sim.events("ProxyHung")).toMatchObject([{ message: expect.stringContaining(only) }]);
    expect(sim.events("DrainDeadline")).toEqual([]);
    expect(sim.disconnects().disconnects.map(({ cause }) => cause)).toEqual(
      players.map(() => "ProxyLost"),
    );
  });

  it("is replaced when it freezes and holds the only room for another", async () => {
    const { sim, only } = await start();
    sim.nodes.setCapacity(sim.nodes.used);
    freeze(sim, only);
    await sim.pass(20);
    // Its backlog is full.
    sim.proxies.get(only)!.pings = "is unreachable";
    await sim.pass(55);
    expect((await sim.join()).server).toMatch(/^hub-/);
  });

  it("is left alone after a pause of ten seconds, whenever that begins", async () => {
    const { sim, players, only } = await start();
    const writes = sim.writes.length;
    for (let round = 0; round < 8; round++) {
      const thaw = freeze(sim, only);
      await sim.pass(10);
      thaw();
      await sim.pass(30.3);
    }
    expect([names(sim), sim.events("Draining")]).toEqual([[only], []]);
    expect(sim.writes.slice(writes)).not.toContain("create Pod");
    expectUndisturbed(players);
  });

  it("loses nobody if it wakes up once it has been replaced", async () => {
    const { sim, players, only } = await start();
    const thaw = freeze(sim, only);
    await sim.pass(28);
    thaw();
    await sim.settle();
    expect(names(sim)).not.toContain(only);
    expect(players.map(({ proxy }) => proxy)).toEqual(players.map(() => names(sim)[0]));
  });

  it("stays when only its agent is cut off, and that is said", async () => {
    const { sim, players, only } = await start();
    sim.proxies.get(only)!.session.isolate();
    await sim.pass(900);
    expect(names(sim)).toEqual([only]);
    expectUndisturbed([...players, await sim.join()]);
    expect(told(sim, "edge").status).toContain("agent not heard for 14m");
    expect(told(sim, "edge").why).toContain(`The agent of ${only} has not been heard for 15 min`);
  });

  it("stays through an outage of the coordinator", async () => {
    const { sim, players, only } = await start();
    sim.services.crashCoordinator();
    await sim.pass(900);
    sim.services.startCoordinator();
    await sim.settle(60);
    expect(names(sim)).toEqual([only]);
    expectUndisturbed(players);
  });

  it("stays when the coordinator gets an answer from no pod at all", async () => {
    const { sim, players, only } = await start();
    for (const server of sim.servers.values()) server.answersPings = false;
    sim.proxies.get(only)!.pings = "hangs";
    sim.proxies.get(only)!.session.isolate();
    await sim.pass(900);
    expect(names(sim)).toEqual([only]);
    expect(players.filter(({ proxy }) => proxy !== only)).toEqual([]);
  });
});

describe("one proxy of two", () => {
  async function changeCoordinator(sim: Sim) {
    sim.services.crashCoordinator();
    await sim.pass(2);
    sim.services.startCoordinator();
  }

  it.each(["hangs", "is unreachable"] as const)(
    "is stopped on time though no coordinator lasts, if by then it %s",
    async (pings) => {
      const sim = await startWith({});
      const frozen = (await sim.join()).proxy!;
      freeze(sim, frozen);
      await sim.pass(20);
      sim.proxies.get(frozen)!.pings = pings;
      for (let term = 0; term < 3; term++) {
        await changeCoordinator(sim);
        await sim.pass(10);
      }
      expect(sim.events("ProxyHung")).toMatchObject([{ message: expect.stringContaining(frozen) }]);
    },
  );

  it("is not stopped by a later coordinator for a hang that has passed", async () => {
    const sim = await startWith({});
    const player = await sim.join();
    const paused = player.proxy!;
    const thaw = freeze(sim, paused);
    await sim.until(() => told(sim, "edge").why.includes(`${paused} hangs`));
    await sim.pass(0.2);
    thaw();
    await sim.pass(60);
    const thawAgain = freeze(sim, paused);
    await changeCoordinator(sim);
    await sim.pass(6);
    thawAgain();
    await sim.pass(60);
    expect(sim.events("ProxyHung")).toEqual([]);
    expectUndisturbed([player]);
  });

  it("gets no more joins soon after it freezes", async () => {
    const sim = await startWith({});
    freeze(sim, (await sim.join()).proxy!);
    await sim.pass(22);
    const newcomers = [sim.dial(), sim.dial(), sim.dial(), sim.dial()];
    await sim.pass(2);
    expect(newcomers.filter(({ server }) => !server)).toEqual([]);
  });

  it.each(["answers", "is unreachable"] as const)(
    "keeps its players while its agent is cut off, if it %s",
    async (pings) => {
      const sim = await startWith({});
      const player = await sim.join();
      const proxy = sim.proxies.get(player.proxy!)!;
      proxy.pings = pings;
      proxy.session.isolate();
      await sim.pass(3600);
      expectUndisturbed([player]);

      player.quit();
      proxy.pings = "answers";
      await sim.pass(30);
      expect(names(sim)).not.toContain(proxy.name);
    },
  );
});

describe("a game server that does not answer", () => {
  it("is named by status and why, until it answers again", async () => {
    const sim = await startWith({});
    const [arena] = sim.serversOf("arena");
    sim.servers.get(arena!.name)!.answersPings = false;
    await sim.pass(20);
    expect(told(sim, "arena").status).toMatch(new RegExp(`${arena!.name} .* not answering for`));
    expect(told(sim, "arena").why).toContain(`${arena!.name} has not answered for`);

    sim.servers.get(arena!.name)!.answersPings = true;
    await sim.pass(10);
    expect(Object.values(told(sim, "arena")).join()).not.toContain("answer");
  });
});
