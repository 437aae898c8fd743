import { describe, expect, it } from "vitest";
import { describeOutcome } from "../../cli/plan/wording.ts";
import { changesBetween } from "../../cli/status/changes.ts";
import { drawTree } from "../../cli/status/tree.ts";
import { networkInfo } from "../../coordinator/commands/replies.ts";
import { Surveys } from "../../panel/survey.ts";
import { inEnglish } from "../../model/text/phrase.ts";
import { why } from "../../view/why.ts";
import { plan } from "./world/plan-steps.ts";
import { Sim } from "./world/sim.ts";
import { roll, startWith } from "./world/transfer-steps.ts";

function ask(sim: Sim, group: string) {
  const coordinator = sim.services.coordinator!;
  return why(
    group,
    coordinator.view(sim.namespace),
    (server) => coordinator.playersOn(sim.namespace, server),
    sim.clock.nowMs(),
  ).map(inEnglish);
}

describe("why", () => {
  it("says what keeps a group from being accepted", async () => {
    const sim = await Sim.start({ network: { acceptEula: false } });
    expect(ask(sim, "hub")).toEqual([
      expect.stringMatching(/^hub is not accepted, so it starts nothing: set acceptEula: true/),
    ]);
  });

  it("says that the operator is away, as status does, and claims no rest meanwhile", async () => {
    const sim = await Sim.start();
    const look = () => ({ view: sim.services.coordinator!.view(sim.namespace), transfers: [] });
    const tree = () => drawTree(look(), { columns: Infinity, colour: false, nowMs: 0 }).join("\n");
    const before = look();
    sim.services.crashOperator();
    await sim.edit("hub", { image: "server:2" });
    await sim.pass(1);
    const away = look();
    expect(ask(sim, "hub")).toEqual([expect.stringMatching(/^The operator is away/)]);
    expect(tree()).toContain("The operator is away");
    expect(changesBetween(before, away)).toEqual([{ name: "operator", fact: "away" }]);

    sim.services.startOperator();
    await sim.settle();
    expect([...ask(sim, "hub"), tree()].join()).not.toContain("operator");
    expect(changesBetween(away, look())).toContainEqual({ name: "operator", fact: "is back" });
  });

  it("says when a proxy group grows and shrinks, as plan says what an edit does to it", async () => {
    const sim = await Sim.start();
    await sim.joinMany(3);
    const scaling = { maxReplicas: 4, playersPerProxy: 1 };
    expect(plan(sim, { edge: { replicas: null, scaling } }).of("edge").starts).toBe(1);
    await sim.edit("edge", { replicas: null, scaling: { ...scaling, playersPerProxy: 10 } });
    await sim.pass(60);
    expect(ask(sim, "edge").slice(1)).toEqual([
      "edge gets another proxy once it has more than 20 players.",
      "If it stays this quiet, one proxy drains in 4 min.",
    ]);
    expect(plan(sim, { edge: { scaling: { maxReplicas: 1 } } }).of("edge").removes).toHaveLength(1);
  });

  it("keeps a name with a line break on its line, as plan and events do", async () => {
    const sim = await Sim.start({ edge: { update: { maxStaleSeconds: 30 } } });
    await sim.join({ name: "x\nedge is done" });
    const edge = plan(sim, { edge: { image: "proxy:2" } }).of("edge");
    await sim.edit("hub", { image: "server:2" });
    await roll(sim);
    await sim.pass(10);
    const said = [describeOutcome(edge.outcomes[0], edge), ask(sim, "edge")[0], ask(sim, "hub")[0]];
    await sim.pass(30);
    for (const line of [...said, sim.events("DrainDeadline")[0].message])
      expect(line).toContain("x\uFFFDedge is done");
  });

  it("says who keeps a world from restarting, when it stops, and that it sleeps", async () => {
    const sim = await Sim.start({
      servers: { survival: { type: "Persistent", storage: { size: "1Gi" } } },
    });
    await sim.join({ to: "survival" });
    await sim.edit("survival", { image: "server:2" });
    await sim.settle();
    const keeper = "1 player keeps survival-0 alive: Player1.";
    expect(ask(sim, "survival")).toEqual([
      `${keeper} It takes joins, and restarts once it is empty, or after update.maxStaleSeconds.`,
    ]);
    await sim.command({ verb: "stop", name: "survival-0" });
    await sim.pass(10);
    expect(ask(sim, "survival")).toEqual([
      `${keeper} It is stopping: Stopped. They are moved to a fallback in 20 s.`,
    ]);
    await sim.pass(60);
    expect(ask(sim, "survival")).toEqual(["survival-0 is asleep, and starts when it is woken."]);
  });

  it("names each player who keeps a proxy alive, with their reason", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 }, { edge: { replicas: 1 } });
    const { proxy } = await sim.join({ client: "bedrock" });
    await sim.join({ client: "old" });
    const { server } = await sim.join({ to: "arena" });
    await sim.door(server!, "Closed");
    await roll(sim);
    await sim.settle();

    expect(ask(sim, "edge")).toEqual([
      `3 players keep ${proxy} alive: Player1 is on Bedrock and cannot be transferred; ` +
        "Player2 has a client before 1.20.5 and cannot be transferred; " +
        `Player3 is behind the closed door of ${server}. No deadline is set.`,
    ]);
  });

  it("says when a Retiring server's players will be moved", async () => {
    const sim = await Sim.start({ servers: { hub: { update: { maxStaleSeconds: 100 } } } });
    const { server } = await sim.join();
    await sim.command({ verb: "retire", name: server! });
    await sim.pass(40.5);
    expect(ask(sim, "hub")).toEqual([
      `1 player keeps ${server} alive: Player1. They are moved to a fallback in 60 s.`,
    ]);
  });

  it("promises no fallback to the players of the only world", async () => {
    const sim = await Sim.start({
      servers: { hub: { type: "Persistent", storage: { size: "1Gi" } } },
    });
    const player = await sim.join();
    await sim.command({ verb: "retire", name: "hub-0" });
    await sim.edit("hub", { update: { maxStaleSeconds: 5 } });
    await sim.pass(2);
    expect(ask(sim, "hub").at(-1)).toMatch(/No fallback is open, so they are disconnected/);
    await sim.pass(45);
    expect(ask(sim, "hub").at(-1)).toMatch(/which disconnects whoever is still there\.$/);
    await sim.pass(90);
    expect(player.disconnect).toBeDefined();
  });

  it("promises no transfer while transfers are held up, and says what the deadline does", async () => {
    const edge = { replicas: 1, expose: { type: "HostPort" } };
    const sim = await startWith({ forceAfterSeconds: 10 }, { inCluster: true, edge });
    const player = await sim.join();
    await roll(sim, { image: "proxy:2", update: { maxStaleSeconds: 30 } });
    await sim.pass(2);
    const [wait, paragraph] = ask(sim, "edge");
    expect(wait).toMatch(/^Transfers: with HostPort, set update.transfer.address/);
    expect(paragraph).toMatch(
      /alive: Player1 cannot be transferred while transfers are held up\. It is stopped in 2\d s, which disconnects whoever is still there\.$/,
    );
    await sim.pass(60);
    expect([player.transfers.length, Boolean(player.disconnect)]).toEqual([0, true]);
  });

  it("names the one who will never go first, and says when the rest are transferred", async () => {
    const servers = { hub: { maxPlayers: 100 } };
    const sim = await Sim.start({ edge: { replicas: 1, update: { transfer: {} } }, servers });
    await sim.joinMany(55);
    const { proxy } = await sim.join({ client: "bedrock" });
    await roll(sim);
    await sim.pass(1);
    const [paragraph] = ask(sim, proxy!);
    expect(paragraph).toMatch(`56 players keep ${proxy} alive: Player56 is on Bedrock`);
    expect(paragraph).toMatch(
      /and 46 more\. Transfers begin in 11\d s, or with a change of server/,
    );
  });

  it("names the stale servers that are held, or that retire only when empty", async () => {
    const sim = await Sim.start({
      servers: { hub: { replicas: 2, update: { strategy: "WhenEmpty" } } },
    });
    const [first, second] = await sim.joinMany(2);
    await sim.command({ verb: "retire", name: first.server! });
    await sim.command({ verb: "unretire", name: first.server! });
    await sim.edit("hub", { image: "server:2" });
    await sim.settle();
    expect(ask(sim, "hub").toSorted()).toEqual([
      `1 player keeps ${second.server} alive: Player2. It takes joins, and retires once it is empty.`,
      `${first.server} is held, and keeps its old spec until it is retired.`,
    ]);
  });

  it("follows a wait to the group ahead, and says when it waits for nothing", async () => {
    const sim = await Sim.start({ edge: { changeoverStage: -10 } });
    expect(ask(sim, "hub")).toEqual(["hub has nothing stale, and waits for nothing."]);
    await sim.edit("edge", { image: "slow" });
    await sim.edit("hub", { image: "server:2" });
    await sim.pass(5);
    expect(ask(sim, "hub")).toEqual([
      "hub: waiting for stage -10: edge.",
      expect.stringMatching(/^edge: waiting for/),
      expect.stringMatching(/^edge-\S+ is not Ready yet\.$/),
      expect.stringMatching(/^edge-\S+ is not Ready yet\.$/),
    ]);
    expect(() => ask(sim, "egde")).toThrow("did you mean edge?");
  });
});

it("status, the panel and /cloud show a running group that is no longer accepted", async () => {
  const sim = await Sim.start();
  const coordinator = sim.services.coordinator!;
  const look = () => ({
    view: coordinator.view(sim.namespace),
    transfers: [],
    disconnects: sim.disconnects(),
  });
  const before = look();
  await sim.edit("main", { acceptEula: false });
  await sim.settle();

  const refusal = expect.stringMatching(/not accepted.*set acceptEula: true/);
  expect(drawTree(look(), { columns: Infinity, colour: false, nowMs: 0 })).toContainEqual(refusal);
  expect(changesBetween(before, look())).toEqual([{ name: "hub", fact: refusal }]);
  const { rolls } = await new Surveys({ coordinator, clock: sim.clock }).of(sim.namespace);
  expect(rolls.items).toMatchObject([{ group: "hub", state: "Stuck", why: { items: [refusal] } }]);
  expect(networkInfo(look().view).serverGroups).toMatchObject([
    { wait: { key: "usher.why.refused" } },
  ]);
});
