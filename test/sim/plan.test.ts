import { describe, expect, it } from "vitest";
import { describeAction } from "../../cli/plan/wording.ts";
import { plan } from "./world/plan-steps.ts";
import { type Setup, Sim } from "./world/sim.ts";
import { startWith } from "./world/transfer-steps.ts";

const TZ = { defaults: { env: [{ name: "TZ", value: "UTC" }] } };
const FILE = { path: "motd.txt", configMap: "texts", key: "motd" };

function core(kind: string, name: string, content: object) {
  return { apiVersion: "v1", kind, metadata: { name }, ...content };
}

/** The groups that start a pod of a new hash, in the order of their first. */
async function rollsAfter(sim: Sim, apply: () => Promise<unknown>) {
  const labels = () => sim.store.all("Pod").map(({ metadata }) => metadata.labels!);
  const before = new Set(labels().map((label) => label["usher.cloud/pod-hash"]));
  const began = new Map<string, number>();
  await apply();
  for (let tick = 0; tick < 360; tick++) {
    await sim.pass(0.25);
    for (const { "usher.cloud/pod-hash": hash, "usher.cloud/group": group } of labels())
      if (!before.has(hash) && !began.has(group!)) began.set(group!, tick);
  }
  const ticks = [...new Set(began.values())];
  const steps = ticks.filter((tick) => !ticks.includes(tick - 1));
  return steps.map((step) =>
    [...began.keys()].filter((name) => [0, 1].includes(began.get(name)! - step)).toSorted(),
  );
}

describe("plan predicts what apply then does", () => {
  const budget = { update: { maxConcurrentChangeovers: 1 } };
  const texts = {
    configMaps: { texts: { motd: "a", other: "b" } },
    servers: { arena: { files: [FILE] } },
  };
  it.each<[string, Setup, Record<string, object>, string[][], string[], object[]?]>([
    ["nothing", {}, { hub: {} }, [], []],
    ["an image", {}, { hub: { image: "server:2" } }, [["hub"]], ["image"]],
    ["sizes and timing", {}, { hub: { replicas: 2, drain: { timeoutSeconds: 5 } } }, [], []],
    ["a default", {}, { main: TZ }, [["arena", "edge", "hub"]], ["defaults.env[TZ]"]],
    [
      "a default that a group overrides",
      { servers: { arena: { env: [{ name: "TZ", value: "CET" }] } } },
      { main: TZ },
      [["edge", "hub"]],
      ["defaults.env[TZ]"],
    ],
    [
      "stages",
      { edge: { changeoverStage: -1 }, servers: { arena: { changeoverStage: 3 } } },
      { main: TZ },
      [["edge"], ["hub"], ["arena"]],
      ["defaults.env[TZ]"],
    ],
    [
      "a budget that comes with the change",
      {},
      { main: { ...TZ, ...budget } },
      [["arena"], ["edge"], ["hub"]],
      ["defaults.env[TZ]"],
    ],
    [
      "a waiting group that grows",
      { network: budget },
      { main: TZ, hub: { replicas: 2 } },
      [["arena", "hub"], ["edge"]],
      ["defaults.env[TZ]"],
    ],
    [
      "a paused group",
      { edge: { update: { paused: true } } },
      { main: TZ },
      [["arena", "hub"]],
      ["defaults.env[TZ]"],
    ],
    [
      "a group at its ceiling",
      { servers: { arena: { scaling: { minReplicas: 1, maxReplicas: 1 } } } },
      { arena: { image: "server:2" } },
      [],
      ["image"],
    ],
    [
      "online mode, which servers are told",
      {},
      { edge: { config: { onlineMode: false } } },
      [["arena", "edge", "hub"]],
      ["config.onlineMode"],
    ],
    [
      "one file of two",
      texts,
      {},
      [["arena"]],
      ["motd"],
      [core("ConfigMap", "texts", { data: { motd: "x", other: "y" } })],
    ],
    [
      "a withdrawn EULA",
      {},
      { main: { ...TZ, acceptEula: false } },
      [["edge"]],
      ["acceptEula", "defaults.env[TZ]"],
    ],
  ])("for %s, and writes nothing", async (_, setup, edits, order, fields, more) => {
    const sim = await Sim.start({ servers: { arena: {} }, ...setup });
    const stored = () =>
      JSON.stringify(
        [
          "Network",
          "ProxyGroup",
          "ServerGroup",
          "Server",
          "Pod",
          "ConfigMap",
          "Secret",
          "Event",
        ].map((kind) => sim.store.all(kind)),
      );
    const before = stored();
    const { groups, apply } = plan(sim, edits, more);
    await sim.pass(2);
    expect(stored()).toBe(before);

    const steps = [...new Set(groups.flatMap(({ step }) => step ?? []))];
    const predicted = steps.map((step) =>
      groups
        .filter((group) => group.step === step)
        .map(({ name }) => name)
        .toSorted(),
    );
    expect(predicted).toEqual(order);
    expect(
      [...new Set(groups.flatMap(({ causes }) => causes.map(({ field }) => field)))].toSorted(),
    ).toEqual(fields);
    expect(await rollsAfter(sim, apply)).toEqual(predicted);
    for (const { name, refusal } of groups)
      expect(sim.condition(name, "Accepted")?.reason).toBe(refusal?.reason ?? "Accepted");
  });

  it("for each player of a proxy, up to the deadline", async () => {
    const sim = await startWith({ forceAfterSeconds: 10 });
    const players = [
      await sim.join(),
      await sim.join({ client: "bedrock" }),
      await sim.join({ client: "old" }),
      await sim.join({ to: "arena" }),
    ];
    await sim.door(players[3]!.server!, "Closed");
    await sim.pass(1);
    const preview = plan(sim, { edge: { image: "proxy:2", update: { maxStaleSeconds: 60 } } });
    const disconnected = { seconds: 60, from: "leaving" };
    expect(preview.of("edge").outcomes).toEqual([
      { fate: "Bedrock", count: 1, names: ["Player2"], disconnected },
      { fate: "DoorClosed", count: 1, names: ["Player4"], disconnected },
      { fate: "TooOld", count: 1, names: ["Player3"], disconnected },
      {
        fate: "Transferred",
        count: 1,
        names: ["Player1"],
        moved: { seconds: 10, from: "leaving" },
        dueBy: disconnected,
      },
    ]);
    expect(preview.players).toEqual({ touched: 4, atRisk: 3, racing: 1 });
    await preview.apply();
    await sim.pass(120);
    expect(players.map(({ disconnect }) => Boolean(disconnect))).toEqual([false, true, true, true]);
  });

  it("for the roll that turns transfers on, which drains by waiting", async () => {
    const sim = await Sim.start();
    const player = await sim.join();
    const { proxy } = player;
    const preview = plan(sim, { edge: { update: { transfer: { forceAfterSeconds: 0 } } } });
    expect(preview.of("edge").outcomes).toMatchObject([{ fate: "TransfersNotYetOn" }]);
    await preview.apply();
    await sim.settle();
    expect(player.proxy).toBe(proxy);

    const [outcome] = plan(sim, { edge: { update: { maxStaleSeconds: 600 } } }).of("edge").outcomes;
    expect(outcome!.disconnected).toMatchObject({ from: "now" });
    expect(outcome!.disconnected!.seconds).toBeLessThan(600);
  });

  it("for a roll under way, and for its revert", async () => {
    const sim = await Sim.start();
    const { server } = await sim.join();
    await sim.edit("hub", { image: "server:2" });
    await sim.settle();
    expect(plan(sim, { main: {} }).of("hub")).toMatchObject({
      leaving: [server],
      outcomes: [{ fate: "KeepServer" }],
    });
    const preview = plan(sim, { hub: { image: "server:1" } });
    expect(preview.of("hub").restores).toEqual([server]);
    await preview.apply();
    await sim.settle();
    expect(sim.serversOf("hub")).toEqual([{ name: server, phase: "Ready", stale: false }]);
  });

  it("for a scale-down and a new group", async () => {
    const sim = await Sim.start({ edge: { replicas: 2 }, servers: { hub: { replicas: 2 } } });
    const { server, proxy } = await sim.join();
    const preview = plan(sim, {
      hub: { replicas: 1 },
      edge: { replicas: 1 },
      duels: { replicas: 3 },
    });
    const others = (members: { name: string }[]) =>
      members.map(({ name }) => name).filter((name) => name !== server && name !== proxy);
    expect(preview.of("hub").removes).toEqual(others(sim.serversOf("hub")));
    expect(preview.of("edge").removes).toEqual(others(sim.edge()));
    expect(preview.of("duels")).toMatchObject({ action: "create", starts: 3 });
    expect(preview.withoutRoll).toContainEqual({
      resource: "servergroup/hub",
      field: "replicas",
      change: "changed",
      from: 2,
      to: 1,
    });
    await preview.apply();
    await sim.settle();
    expect(others([...sim.serversOf("hub"), ...sim.edge()])).toEqual([]);
  });
});

describe("plan", () => {
  it("names a changed Secret's key, and never its value", async () => {
    const sim = await Sim.start();
    await sim.setSecret("keys", "old-password");
    await sim.edit("hub", { files: [{ path: "key.txt", secret: "keys", key: "secret" }] });
    await sim.settle();
    const preview = plan(sim, {}, [
      core("Secret", "keys", { stringData: { secret: "new-password" } }),
    ]);
    expect(preview.of("hub").causes).toEqual([
      { resource: "secret/keys", field: "secret", change: "changed" },
    ]);
    expect(JSON.stringify(preview)).not.toMatch(/password|cGFzc3dvcm/);
  });

  it("leaves players unknown while the coordinator is away", async () => {
    const sim = await Sim.start();
    const { server } = await sim.join();
    sim.services.crashCoordinator();
    const preview = plan(sim, { hub: { image: "server:2" } });
    expect(preview.of("hub")).toMatchObject({ step: 1, uncounted: [server] });
    expect(preview.players.touched).toBe("unknown");
  });
});

describe("plan knows worlds", () => {
  const survival = { type: "Persistent", storage: { size: "2Gi" }, replicas: 2 };

  it("says who restarts, who sleeps on, and that players come back", async () => {
    const sim = await Sim.start({
      servers: { survival: { ...survival, update: { maxStaleSeconds: 60 } } },
    });
    await sim.command({ verb: "stop", name: "survival-1" });
    await sim.settle();
    const { name } = await sim.join({ to: "survival-0" });
    const of = (change: object) => plan(sim, { survival: change }).of("survival");
    expect(describeAction(of({ image: "server:2", replicas: 3 }))).toBe(
      "replaces 1 server (one at a time, on the same world); starts 1 server; leaves survival-1 asleep, to wake on the new spec",
    );
    expect(of({ image: "server:2" }).outcomes).toMatchObject([{ fate: "Parked", names: [name] }]);
    expect(describeAction(of({ replicas: 0 }))).toBe(
      "scales away survival-0, survival-1, and deletes no world",
    );
  });

  it("refuses a smaller disk, and a volume in the world's place", async () => {
    const sim = await Sim.start({ servers: { survival } });
    expect(() => plan(sim, { survival: { storage: { size: "2G" } } })).toThrow(
      "cannot be made smaller",
    );
    const containers = [{ name: "server", volumeMounts: [{ name: "other", mountPath: "/data" }] }];
    for (const change of [
      { mounts: [{ mountPath: "/data/", claim: "other" }] },
      { podTemplate: { spec: { containers } } },
    ])
      expect(plan(sim, { survival: change }).of("survival").refusal?.reason).toBe("InvalidMount");
  });
});

describe("plan leaves a match alone", () => {
  it("replaces no allocated server, and forces none of its players", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join();
    const { server } = await sim.allocate({ players: [player.name] });
    await sim.settle();
    const { of } = plan(sim, { arena: { image: "server:2" }, edge: { image: "proxy:2" } });
    expect(of("arena")).toMatchObject({ allocated: [server], replaces: [], outcomes: [] });
    expect(of("edge").outcomes).toMatchObject([{ fate: "Allocated", names: [player.name] }]);
  });

  it("says that an OnDemand group never rolls", async () => {
    const sim = await Sim.start({ servers: { arena: { type: "OnDemand", maxInstances: 1 } } });
    await sim.allocate({ key: "alex" });
    expect(describeAction(plan(sim, { arena: { image: "server:2" } }).of("arena"))).toBe(
      "is OnDemand, and never rolls; leaves arena-alex allocated on the old spec",
    );
  });
});
