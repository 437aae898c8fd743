import { describe, expect, it, onTestFinished } from "vitest";
import { type Asking, callApi } from "../support/api-client.ts";
import { serveSim, whilePassing } from "../support/served-sim.ts";
import { Sim } from "./world/sim.ts";

/** One player in the hub, and one warm server. */
async function served() {
  const sim = await Sim.start({ servers: { arena: { replicas: 1 } } });
  const player = await sim.join();
  await sim.settle();
  const { url, close } = await serveSim(sim);
  onTestFinished(close);
  const ask = (token: string, id: string, more?: Asking) =>
    whilePassing(sim, callApi(url, id, { token, ...more }));
  const allocate = (body: object, headers?: Asking["headers"]) =>
    ask("write", "allocate", { body: { groups: ["arena"], ...body }, headers });
  return { sim, player, arena: sim.serversOf("arena")[0].name, ask, allocate };
}

describe("a matchmaker", () => {
  it("allocates a server, reads the allocation, and ends it", async () => {
    const { sim, player, arena, ask, allocate } = await served();
    const view = await allocate({ players: ["player1"], labels: { map: "desert" } });
    expect(view).toMatchObject({ state: "Allocated", server: arena, players: [player.uuid] });
    const params = { name: view.name };
    expect(await ask("read", "listAllocations")).toEqual({ items: [view] });
    expect(await ask("read", "getAllocation", { params })).toEqual(view);
    await sim.settle();
    expect(player.server).toBe(arena);

    await ask("write", "endAllocation", { params });
    await sim.settle();
    expect([sim.server(arena), player.server]).toEqual([undefined, expect.stringMatching(/^hub/)]);
    expect((await ask("read", "getAllocation", { params })).error.code).toBe("NotFound");
  });

  it("does not end the match that has taken its server since", async () => {
    const { sim, arena, ask, allocate } = await served();
    await allocate({ name: "second" });
    const body = { verb: "end", name: arena, allocation: "first" };
    const { error } = await ask("write", "runCommand", {
      params: { namespace: sim.namespace },
      body,
    });
    expect(error.code).toBe("AllocationEnded");
    expect(sim.server(arena)?.metadata.deletionTimestamp).toBeUndefined();
  });

  it("gets the same server for the same key, in the header or the body", async () => {
    const { allocate } = await served();
    const headers = { "idempotency-key": "round 7" };
    const first = await allocate({}, headers);
    expect(await allocate({ idempotencyKey: "round 7" })).toEqual(first);
    expect((await allocate({ labels: { a: "b" } }, headers)).error.code).toBe("AllocationConflict");
    expect((await allocate({ idempotencyKey: "round 8" }, headers)).error.code).toBe("BadRequest");
    expect((await allocate({ idempotencyKey: "round 8" })).error.code).toBe("Unavailable");
  });

  it("is told what is wrong with a request, which claims nothing", async () => {
    const { sim, ask, allocate } = await served();
    const writes = sim.writes.length;
    for (const [body, code, cause] of [
      [{ groups: ["arnea"] }, "NotFound", "did you mean arena?"],
      [{ players: ["player1", "Nobody"] }, "NotFound", "Nobody"],
      [{ groups: [] }, "BadRequest", "groups"],
      [{ player: "player1" }, "BadRequest", "players"],
      [{ claimTimeoutSeconds: -1 }, "BadRequest", "claimTimeoutSeconds"],
      [{ labels: { "no spaces": "x" } }, "BadRequest", "no spaces"],
      [{ key: "alex" }, "BadRequest", "OnDemand"],
      [{ name: "a", idempotencyKey: "b" }, "BadRequest", "not both"],
      [{ namespace: "other" }, "Forbidden", sim.namespace],
    ] as const)
      expect((await allocate(body)).error).toMatchObject({
        code,
        message: expect.stringContaining(cause),
      });
    expect((await ask("write", "allocate", { body: "{" })).error.code).toBe("BadRequest");
    await sim.settle();
    expect(sim.writes.slice(writes)).toEqual([]);
    expect(await allocate({})).toMatchObject({ state: "Allocated" });
  });
});

describe("an allocated server", () => {
  it("reads its allocation, and releases itself", async () => {
    const { player, arena, ask, allocate } = await served();
    await allocate({ name: "match", players: ["player1"], labels: { map: "desert" } });
    expect(await ask("server:arena", "getSelf")).toMatchObject({
      name: arena,
      allocation: { name: "match", labels: { map: "desert" }, players: [player.uuid] },
    });
    await ask("server:arena", "releaseSelf");
    expect((await ask("server:arena", "getSelf")).allocation).toBeNull();
  });
});
