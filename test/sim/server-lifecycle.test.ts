import { describe, expect, it } from "vitest";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { NO_ROOM } from "./world/nodes.ts";
import { Sim } from "./world/sim.ts";

const WITH_ARENA = { servers: { arena: {} } };

describe("a starting server", () => {
  it("fails at its timeout, and the next tries come ever later, until the group is Degraded", async () => {
    const sim = await Sim.create({
      servers: { hub: { image: "hangs", startup: { timeoutSeconds: 5 } } },
    });
    const bornAtSeconds = new Map<string, number>();
    await sim.until(() => {
      for (const { name } of sim.serversOf("hub"))
        if (!bornAtSeconds.has(name)) bornAtSeconds.set(name, sim.elapsedSeconds);
      return bornAtSeconds.size === 8;
    }, 2000);

    const times = [...bornAtSeconds.values()];
    expect(times.slice(1).map((time, index) => Math.round(time - times[index]! - 5))).toEqual([
      10, 20, 40, 80, 160, 300, 300,
    ]);
    expect(sim.condition("hub", "Degraded")).toMatchObject({
      status: "True",
      message: "not Ready in 5 s",
    });
    expect([
      sim.condition("hub", "Stalled")?.status,
      sim.condition("hub", "Reconciling")?.status,
    ]).toEqual(["True", "False"]);
  });

  it("is tried again at once when the spec changes, and its failure stays readable for an hour", async () => {
    const sim = await Sim.create({ servers: { hub: { image: "broken" } } });
    await sim.pass(5);
    expect(sim.condition("hub", "BackingOff")?.status).toBe("True");

    await sim.edit("hub", { image: "server:2" });
    await sim.pass(5);
    expect(sim.phases("hub")).toEqual(["old Failed", "new Ready"]);
    expect(conditionOf(sim.server(sim.serversOf("hub")[0]!.name)!, "Ready")?.message).toBe(
      "exited with code 1",
    );

    await sim.pass(3600);
    expect(sim.phases("hub")).toEqual(["new Ready"]);
  });

  it("counts a round of six failures as one", async () => {
    const sim = await Sim.create({
      servers: { hub: { image: "broken", scaling: { minReplicas: 6, maxReplicas: 6 } } },
    });
    await sim.pass(10);
    expect(sim.group("hub").status?.startFailures?.count).toBe(1);
  });

  it("shows the scheduler's message when it fits nowhere, and no stale server makes room for it", async () => {
    const sim = await Sim.start({ servers: { hub: { startup: { timeoutSeconds: 60 } } } });
    sim.nodes.setCapacity(sim.nodes.used);
    await sim.edit("hub", { image: "server:2" });
    await sim.pass(30);

    const { name } = sim.serversOf("hub")[1]!;
    const shown = { reason: "PodUnschedulable", message: NO_ROOM };
    expect(conditionOf(sim.server(name)!, "Ready")).toMatchObject(shown);
    expect(sim.condition("hub", "Progressing")).toMatchObject(shown);
    expect(sim.events("PodUnschedulable")).toMatchObject([{ ...shown, type: "Warning", count: 1 }]);

    await sim.pass(35);
    expect(sim.events("StartupTimeout")[0]?.message).toContain(NO_ROOM);
    expect(sim.store.find("Pod", sim.namespace, name)).toBeUndefined();
    expect(sim.phases("hub")).toEqual(["old Ready", "new Failed"]);
  });

  it("says in its group's conditions when a quota refuses its pod, and so does a proxy", async () => {
    const sim = await Sim.start();
    sim.faults.quotaIsUsedUp = true;
    await sim.edit("main", { defaults: { env: [{ name: "TZ", value: "UTC" }] } });
    await sim.pass(120);
    const refused = { reason: "FailedCreate", message: "exceeded quota" };
    expect([
      sim.condition("hub", "Progressing"),
      sim.condition("edge", "ChangingOver"),
    ]).toMatchObject([refused, refused]);
    expect(sim.events("FailedCreate")).toHaveLength(2);

    sim.faults.quotaIsUsedUp = false;
    await sim.pass(60);
    expect([sim.phases("hub"), sim.changeover("edge")]).toEqual([["new Ready"], undefined]);
  });

  it("is not made without the EULA", async () => {
    const sim = await Sim.start({ network: { acceptEula: false } });
    expect(sim.condition("hub", "Accepted")).toMatchObject({
      status: "False",
      reason: "EulaNotAccepted",
    });
    expect(sim.phases("hub")).toEqual([]);
  });
});

describe("a Ready server", () => {
  it("is replaced when it crashes, and its players fall back", async () => {
    const sim = await Sim.start(WITH_ARENA);
    const player = await sim.join({ to: "arena" });
    sim.crash(player.server!);
    await sim.settle();
    expect(sim.phases("arena")).toEqual(["new Failed", "new Ready"]);
    expect(player.server).toMatch(/^hub-/);
  });

  it("has finished a round, and not failed, when it exits with code 0", async () => {
    const sim = await Sim.start();
    sim.crash(sim.serversOf("hub")[0]!.name, 0);
    await sim.pass(5);
    expect(sim.phases("hub")).toEqual(["new Ready"]);
    expect(sim.store.all("Event").filter(({ type }) => type === "Warning")).toEqual([]);
  });

  it("is replaced when it has answered no ping for a minute", async () => {
    const sim = await Sim.start(WITH_ARENA);
    const player = await sim.join({ to: "arena" });
    const hung = player.server!;
    sim.servers.get(hung)!.answersPings = false;

    await sim.pass(55);
    expect(player.server).toBe(hung);
    await sim.pass(30);
    expect([sim.server(hung), player.server]).toEqual([undefined, expect.stringMatching(/^hub-/)]);
  });

  it("takes no join through a closed door, from before the door is stored", async () => {
    const sim = await Sim.start({ servers: { hub: { replicas: 2 } } });
    const [closed, open] = sim.serversOf("hub");
    sim.faults.writeLatencyMs = 5_000;
    const stored = sim.execute({ verb: "door", name: closed!.name, door: "Closed" });
    await sim.pass(0.02);
    const players = [sim.dial(), sim.dial(), sim.dial(), sim.dial()];
    await sim.pass(15);

    expect(new Set(players.map(({ server }) => server))).toEqual(new Set([open!.name]));
    expect((await stored).message).toBe(`the door of ${closed!.name} is closed`);
    expect(sim.server(closed!.name)?.status?.door).toBe("Closed");
  });
});

describe("a Retiring server", () => {
  it("takes no new joins, keeps its players for good, and gets a moment to save once empty", async () => {
    const sim = await Sim.start();
    const player = await sim.join();
    const old = player.server!;
    await sim.command({ verb: "retire", name: old });
    await sim.pass(3600);
    expect(player.server).toBe(old);
    expect((await sim.join()).server).not.toBe(old);

    player.quit();
    await sim.pass(2);
    expect(sim.servers.has(old)).toBe(true);
    await sim.settle();
    expect(sim.server(old)).toBeUndefined();
  });

  it("is not stopped while a proxy that could route to it is silent", async () => {
    const sim = await Sim.start({ ...WITH_ARENA, edge: { replicas: 1 } });
    const player = await sim.join();
    const arena = sim.serversOf("arena")[0]!.name;

    sim.proxies.get(player.proxy!)!.session.isolate();
    await sim.command({ verb: "retire", name: arena });
    await sim.pass(60);
    player.switchTo(arena);
    await sim.pass(60);
    expect([player.server, sim.server(arena)?.status?.players]).toEqual([arena, undefined]);
  });

  it("is judged by its own ping once the silent proxy is out of its Service", async () => {
    const sim = await Sim.start(WITH_ARENA);
    const player = await sim.join({ to: "arena" });
    const arena = player.server!;
    sim.proxies.get(player.proxy!)!.session.isolate();
    await sim.command({ verb: "retire", name: arena });
    await sim.pass(90);
    expect(sim.server(arena)?.status).toMatchObject({ phase: "Retiring", players: 1 });

    player.quit();
    await sim.pass(4.9);
    expect(sim.server(arena)?.status?.phase).toBe("Retiring");
    await sim.pass(15);
    expect(sim.server(arena)).toBeUndefined();
  });

  it("is not judged by pings from before the silent proxy left its Service", async () => {
    const sim = await Sim.start(WITH_ARENA);
    const player = await sim.join();
    const arena = sim.serversOf("arena")[0]!.name;
    sim.proxies.get(player.proxy!)!.session.isolate();
    await sim.pass(11);
    await sim.command({ verb: "retire", name: arena });
    await sim.pass(12);

    player.switchTo(arena);
    await sim.pass(0.05);
    await sim.command({ verb: "retire", name: player.proxy! });
    await sim.pass(20);
    expect(player.server).toBe(arena);
  });

  it("drains after maxStaleSeconds, into its group's own fallbacks", async () => {
    const modded = { update: { maxStaleSeconds: 100 }, routing: { fallbackGroups: ["lobby"] } };
    const sim = await Sim.start({ servers: { modded, lobby: {} } });
    const player = await sim.join({ to: "modded" });
    await sim.command({ verb: "retire", name: player.server! });

    await sim.pass(99);
    expect(player.server).toMatch(/^modded-/);
    await sim.pass(2);
    expect(player.server).toMatch(/^lobby-/);
  });

  it("comes back held when it is unretired, and no roll or lowered size then takes it", async () => {
    const sim = await Sim.start();
    const { server: name } = await sim.join();
    await sim.edit("hub", { image: "server:2" });
    await sim.settle();

    await sim.command({ verb: "unretire", name: name! });
    await sim.settle();
    expect(sim.server(name!)).toMatchObject({ spec: { hold: true }, status: { phase: "Ready" } });
    expect(sim.changeover("hub")).toBeUndefined();

    await sim.edit("hub", { image: "server:3", replicas: 0 });
    await sim.settle();
    expect(sim.server(name!)?.status?.phase).toBe("Ready");
    await sim.command({ verb: "retire", name: name! });
    await sim.settle();
    expect(sim.server(name!)?.status?.phase).toBe("Retiring");
  });
});

describe("a command", () => {
  it("to unretire a server that is not Retiring is refused with its phase", async () => {
    const sim = await Sim.start();
    await expect(
      sim.command({ verb: "unretire", name: sim.serversOf("hub")[0]!.name }),
    ).rejects.toThrow("is Ready, and only a Retiring");
  });

  it("with a typo gets the nearest name", async () => {
    const sim = await Sim.start();
    const { name } = sim.serversOf("hub")[0]!;
    await expect(sim.door(name.replace("hub", "hbu"), "Closed")).rejects.toThrow(
      `did you mean ${name}?`,
    );
  });

  it("changes nothing while the operator is away", async () => {
    const sim = await Sim.start();
    sim.services.crashOperator();
    await expect(sim.door(sim.serversOf("hub")[0]!.name, "Closed")).rejects.toThrow(
      "the operator is away",
    );
    expect((await sim.join()).server).toMatch(/^hub-/);
  });
});

describe("deleting", () => {
  it("a Server moves its players first", async () => {
    const sim = await Sim.start(WITH_ARENA);
    const player = await sim.join({ to: "arena" });
    await sim.remove("Server", player.server!);
    await sim.settle();
    expect(player.server).toMatch(/^hub-/);
    expect(sim.phases("arena")).toEqual(["new Ready"]);
  });

  it("a group drains it, and then removes all that it owns", async () => {
    const sim = await Sim.start(WITH_ARENA);
    const player = await sim.join({ to: "arena" });
    await sim.remove("ServerGroup", "arena");
    await sim.settle();

    expect(player.server).toMatch(/^hub-/);
    const left = (["ServerGroup", "Server", "Pod", "ConfigMap"] as const).flatMap((kind) =>
      sim.store.all(kind).map(({ metadata }) => metadata.name),
    );
    expect(left.filter((name) => name.startsWith("arena"))).toEqual([]);
  });

  it("the only fallback stops it at the drain timeout, and names who was left", async () => {
    const sim = await Sim.start();
    const player = await sim.join();
    await sim.remove("ServerGroup", "hub");

    await sim.pass(59);
    expect(player.disconnect).toBeUndefined();
    await sim.pass(10);
    expect(player.disconnect).toBe("usher.kick.no-fallback");
    expect(sim.events("DrainDeadline")[0]?.message).toContain("Player1");
  });
});
