import { describe, expect, it } from "vitest";
import { offlineUuid } from "../../../minecraft/offline-uuid.ts";
import { heard, HOSTNAME, phaseOf, start, startAsleep } from "../world/world-steps.ts";

const UNREACHABLE = "survival is not running, and cannot be woken right now. Try again shortly.";

it("an admin's send takes a waiting player out of the game that they have gone on to", async () => {
  const sim = await startAsleep({}, { servers: { arena: {} } });
  const player = await sim.join();
  player.switchTo("survival");
  await sim.pass(0.5);
  player.switchTo("arena");
  await sim.until(() => player.server?.startsWith("arena"));
  await sim.command({ verb: "send", player: player.name, target: "survival" });
  await sim.settle();
  expect(player.server).toBe("survival-0");
});

describe("a player's request for a world", () => {
  it("is made again when it goes down with its proxy's session", async () => {
    const sim = await startAsleep();
    const player = await sim.join();
    const { session } = player.connection!.proxy;
    session.isolate();
    player.switchTo("survival");
    await sim.pass(5);
    expect(phaseOf(sim)).toBe("Sleeping");
    session.rejoin();
    await sim.until(() => player.server === "survival-0");
    expect(heard(player)).not.toContain(UNREACHABLE);
  });

  it("can be made by the server that they are on, under the same policy", async () => {
    const sim = await startAsleep({
      wake: { policy: "Allowlist", allowlist: [offlineUuid("Alex")] },
    });
    const player = await sim.join();
    const portal = () =>
      sim.command({ verb: "sendFrom", name: player.server!, target: "survival" });
    await expect(portal()).rejects.toThrow("not allowed");
    await sim.edit("survival", { wake: { policy: "Public" } });
    await sim.pass(1);
    await portal();
    await sim.until(() => player.server === "survival-0", 10);
  });

  it("ends in a line when that session does not come back", async () => {
    const sim = await startAsleep();
    const player = await sim.join();
    player.connection!.proxy.session.isolate();
    player.switchTo("survival");
    await sim.pass(21);
    expect(heard(player)).toEqual([UNREACHABLE]);
  });

  it("gets the usual refusal, and no wait, if the world is up and full", async () => {
    const sim = await start({ maxPlayers: 1 });
    await sim.join({ to: "survival" });
    await sim.pass(1);
    const player = await sim.join({ hostname: HOSTNAME });
    await sim.pass(5);
    expect(heard(player)).toEqual(["survival has no free seat right now."]);
    expect(player.actionBar).toEqual([]);
  });

  it("wakes a second world of the group when the first is full", async () => {
    const sim = await startAsleep({ replicas: 2, maxPlayers: 1 });
    const first = await sim.join({ hostname: HOSTNAME });
    await sim.until(() => first.server === "survival-0");
    await sim.pass(1);
    expect(phaseOf(sim, "survival-1")).toBe("Sleeping");
    const second = await sim.join({ hostname: HOSTNAME });
    await sim.until(() => second.server === "survival-1");
  });
});

describe("a send to a sleeping world", () => {
  it("wakes it whatever its policy, says so at once, and moves the player later", async () => {
    const sim = await startAsleep({ wake: { policy: "Allowlist", allowlist: [] } });
    const player = await sim.join();
    expect(await sim.command({ verb: "send", player: player.name, target: "survival" })).toBe(
      `${player.name} waits for survival-0, and is moved there once it is Ready`,
    );
    await sim.until(() => player.server === "survival-0");
  });
});
