import { describe, expect, it } from "vitest";
import { describeTotals } from "../../cli/plan/wording.ts";
import { plan } from "./world/plan-steps.ts";
import { type Setup, Sim } from "./world/sim.ts";
import { HOME, roll, startWith } from "./world/transfer-steps.ts";

const NEW_IMAGE = { image: "server:2" };
const DEADLINE = { update: { maxStaleSeconds: 2 } };
const WORLD = { type: "Persistent", storage: { size: "1Gi" }, ...DEADLINE };

const disconnectedIn = (sim: Sim) => sim.players.filter(({ disconnect }) => disconnect).length;
const fallingBackTo = (...fallbackGroups: string[]) => ({ routing: { fallbackGroups } });

describe("plan counts who would find no fallback", () => {
  it.each<[string, Setup["servers"], string[], Record<string, object>, number]>([
    ["the only world", { hub: WORLD }, ["hub"], { hub: NEW_IMAGE }, 1],
    ["one world of two", { hub: { ...WORLD, replicas: 2 } }, ["hub"], { hub: NEW_IMAGE }, 0],
    ["a world beside a hub", { survival: WORLD }, ["survival"], { survival: NEW_IMAGE }, 0],
    [
      "a world whose own fallbacks take the proxy's place",
      { survival: { ...WORLD, ...fallingBackTo("survival") } },
      ["survival"],
      { survival: NEW_IMAGE },
      1,
    ],
    ["a hub that is replaced", { hub: DEADLINE }, ["hub"], { hub: NEW_IMAGE }, 0],
    ["a hub that is scaled away", { hub: DEADLINE }, ["hub"], { hub: { replicas: 0 } }, 1],
    [
      "a fallback with too few seats",
      { hub: { maxPlayers: 2 }, arena: DEADLINE },
      ["arena", "arena", "hub"],
      { arena: NEW_IMAGE },
      1,
    ],
    [
      "a fallback that becomes allocatedOnly",
      { arena: DEADLINE },
      ["arena"],
      { arena: NEW_IMAGE, hub: { routing: { allocatedOnly: true } } },
      1,
    ],
  ])("for %s", async (_, servers, places, edits, atRisk) => {
    const sim = await Sim.start({ servers });
    for (const to of places) await sim.join({ to: to === "hub" ? undefined : to });
    const preview = plan(sim, edits);
    expect(preview.players.atRisk).toBe(atRisk);
    await preview.apply();
    await sim.pass(200);
    expect(disconnectedIn(sim)).toBe(atRisk);
  });

  it("and does not rely on a world that may be down at the same moment", async () => {
    const servers = { hub: { ...WORLD, ...fallingBackTo("survival") }, survival: WORLD };
    const sim = await Sim.start({ servers });
    await sim.join({ to: "survival" });
    await sim.join();
    expect(plan(sim, { hub: NEW_IMAGE }).players.atRisk).toBe(0);
    expect(plan(sim, { hub: NEW_IMAGE, survival: NEW_IMAGE }).players.atRisk).toBe(2);
  });

  it("and says when they are disconnected", async () => {
    const sim = await Sim.start({ servers: { hub: WORLD } });
    await sim.join();
    const preview = plan(sim, { hub: NEW_IMAGE });
    expect(preview.of("hub").outcomes).toMatchObject([
      { fate: "NoFallback", disconnected: { seconds: 90 } },
    ]);
    await preview.apply();
    await sim.pass(89);
    expect(disconnectedIn(sim)).toBe(0);
    await sim.pass(15);
    expect(disconnectedIn(sim)).toBe(1);
  });

  it("or admits that it cannot, while the coordinator is away", async () => {
    const sim = await Sim.start({ servers: { hub: WORLD } });
    sim.services.crashCoordinator();
    expect(plan(sim, { hub: NEW_IMAGE }).players.atRisk).toBe("unknown");
  });
});

describe("plan knows when nobody would be transferred", () => {
  it.each([
    ["in a cluster", true, undefined, "NeedsAddress", 1],
    ["in a cluster, with an address", true, "play.example.net", "Transferred", 0],
    ["on one machine, which ignores it", false, undefined, "Transferred", 0],
  ])("with HostPort %s", async (_, inCluster, address, fate, atRisk) => {
    const edge = { expose: { type: "HostPort" } };
    const sim = await startWith({ forceAfterSeconds: 0, address }, { inCluster, edge });
    const player = await sim.join();
    const preview = plan(sim, { edge: { image: "proxy:2", update: { maxStaleSeconds: 12 } } });
    expect(preview.of("edge").outcomes).toMatchObject([{ fate }]);
    expect(preview.players.atRisk).toBe(atRisk);
    await preview.apply();
    await sim.pass(90);
    expect([player.transfers.length, disconnectedIn(sim)]).toEqual([1 - atRisk, atRisk]);
  });

  it.each([
    ["nothing", {}, "TransfersPaused"],
    ["a new release", { image: "proxy:3" }, "Transferred"],
    ["another setting", { drain: { timeoutSeconds: 900 } }, "Transferred"],
    ["a pause of the roll", { update: { paused: true } }, "TransfersPaused"],
  ])("while the brake is on, and the manifest brings %s", async (_, edge, fate) => {
    const { sim, left } = await brake();
    const preview = plan(sim, { edge });
    expect(preview.of("edge").outcomes).toMatchObject([{ fate }]);
    await preview.apply();
    await sim.pass(90);
    expect(left.transfers.length > 0).toBe(fate === "Transferred");
  });

  it("while the brake waits for a mended release that was applied before", async () => {
    const { sim, left } = await brake();
    await sim.edit("edge", { image: "proxy:3" });
    await sim.pass(0.5);
    expect(sim.group("edge").status).toMatchObject({ transferPause: { active: true } });
    expect(plan(sim, { edge: {} }).of("edge").outcomes).toMatchObject([{ fate: "Transferred" }]);
    await sim.pass(90);
    expect(left.transfers.length).toBeGreaterThan(0);
  });

  async function brake() {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const players = await sim.joinMany(4);
    sim.frontEnd.broken = true;
    await roll(sim);
    await sim.until(() => sim.condition("edge", "Transferring")?.reason === "Paused");
    await sim.pass(60);
    sim.frontEnd.broken = false;
    return { sim, left: players.find(({ server }) => server)! };
  }
});

describe("plan's bound", () => {
  it("holds when a shared address queues past the deadline", async () => {
    const sim = await startWith({ forceAfterSeconds: 1, admission: "Windows" });
    await sim.joinMany(5, { address: HOME });
    await sim.join({ client: "old" });
    const preview = plan(sim, { edge: { image: "proxy:2", update: { maxStaleSeconds: 12 } } });
    expect(describeTotals(preview)).toContain(
      "up to 6: 1 if still there, and 5 if their transfers come too late.",
    );
    expect(preview.notes).toEqual([expect.stringContaining("one per login window")]);
    await preview.apply();
    await sim.pass(90);
    expect(disconnectedIn(sim)).toBeGreaterThan(1);
  });

  it("is nobody when no deadline is set", async () => {
    const sim = await startWith({ forceAfterSeconds: 1 });
    await sim.joinMany(5, { address: HOME });
    const preview = plan(sim, { edge: { image: "proxy:2" } });
    expect(describeTotals(preview)).toContain("would disconnect nobody.");
    expect(preview.notes).toEqual([]);
    await preview.apply();
    await sim.pass(90);
    expect(disconnectedIn(sim)).toBe(0);
  });
});

describe("plan says who would be locked out", () => {
  it.each<[string, Record<string, object>, string[], string[]]>([
    ["a misspelt fallback", { edge: fallingBackTo("hbu") }, ["edge"], ["did you mean hub?"]],
    ["a misspelt one beside a good one", { edge: fallingBackTo("hbu", "hub") }, [], ["'hbu'"]],
    ["one that comes with the manifest", { edge: fallingBackTo("lobby"), lobby: {} }, [], []],
    [
      "allocatedOnly",
      { hub: { routing: { allocatedOnly: true } } },
      ["edge"],
      ["only an allocation"],
    ],
    ["no replicas", { hub: { replicas: 0 } }, ["edge"], []],
  ])("by %s", async (_, edits, lockedOut, notes) => {
    const sim = await Sim.start();
    const preview = plan(sim, edits);
    expect(preview.lockedOut).toEqual(lockedOut);
    expect(preview.notes).toEqual(notes.map((words) => expect.stringContaining(words)));
    await preview.apply();
    await sim.settle();
    await sim.join();
    expect(disconnectedIn(sim)).toBe(lockedOut.length);
  });
});
