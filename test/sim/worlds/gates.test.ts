import { describe, expect, it } from "vitest";
import { offlineUuid } from "../../../minecraft/offline-uuid.ts";
import type { Sim } from "../world/sim.ts";
import {
  heard,
  PERSISTENT,
  phaseOf,
  podOf,
  SLEEPY,
  startAsleep,
  untilPhase,
} from "../world/world-steps.ts";

const ONLINE = { edge: { config: { onlineMode: true } } };
const OFFLINE = { edge: { config: { onlineMode: false } } };
const [FIRST, SECOND] = [offlineUuid("Player1"), offlineUuid("Player2")];

/** The last line that a new player hears on asking for the world, and the code that the API gives. */
async function refusalsOf(sim: Sim) {
  const player = await sim.join();
  player.switchTo("survival");
  await sim.pass(6);
  const code = await sim
    .command({ verb: "wake", name: "survival", player: player.name })
    .catch((error) => error.code);
  expect(player.server).toMatch(/^hub/);
  return [heard(player).at(-1), code];
}

describe("a wake is refused", () => {
  it.each([
    { policy: "Allowlist", allowlist: [SECOND] },
    { policy: "OwnerOnly", owner: SECOND },
  ])("by the policy $policy, except to those it names", async (wake) => {
    const sim = await startAsleep({ wake }, ONLINE);
    expect(await refusalsOf(sim)).toEqual([
      "survival-0 is asleep, and you are not allowed to wake it.",
      "WakeNotAllowed",
    ]);
    expect(podOf(sim)).toBeUndefined();
    expect((await sim.join({ to: "survival" })).server).toBe("survival-0");
  });

  it("even to its owner, on a proxy in offline mode", async () => {
    const sim = await startAsleep({ wake: { policy: "OwnerOnly", owner: FIRST } }, OFFLINE);
    expect(await refusalsOf(sim)).toEqual([
      "only certain players may wake survival-0, and this proxy does not verify who players are.",
      "WakeNotAllowed",
    ]);
    expect(await sim.command({ verb: "wake", name: "survival" })).toBe("survival-0 is Ready");
  });

  it("under maintenance", async () => {
    const sim = await startAsleep();
    await sim.maintainers.submitJob("survival-0", 60);
    expect(await refusalsOf(sim)).toEqual([
      "survival-0 is under maintenance; try again later.",
      "UnderMaintenance",
    ]);
  });

  it("in the cooldown", async () => {
    const sim = await startAsleep({ wake: { cooldownSeconds: 300 } });
    await sim.command({ verb: "wake", name: "survival" });
    await untilPhase(sim, "Sleeping");
    expect(await refusalsOf(sim)).toEqual([
      expect.stringMatching(/^survival-0 was woken a moment ago; try again in 2\d\d s\.$/),
      "WakeCooldown",
    ]);
  });

  it("at the network's cap, which two wakes at once cannot pass", async () => {
    const sim = await startAsleep(
      {},
      {
        network: { wake: { maxRunningServers: 1 } },
        servers: { creative: { ...PERSISTENT, ...SLEEPY, replicas: 2 } },
      },
    );
    await sim.pass(120);
    const wakes = ["creative-0", "creative-1"].map((name) => sim.execute({ verb: "wake", name }));
    const answers = await sim.answerTo(Promise.allSettled(wakes));
    expect(answers.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
    expect(await refusalsOf(sim)).toEqual([
      "survival-0 cannot start now, because too many worlds are running.",
      "AtCapacity",
    ]);
  });

  it("when the start fails, and nothing starts it again unasked", async () => {
    const sim = await startAsleep({ wake: { cooldownSeconds: 0 } });
    await sim.edit("survival", { image: "broken" });
    expect(await refusalsOf(sim)).toEqual(["survival-0 failed to start.", "StartFailed"]);
    const failed = podOf(sim);
    await sim.pass(600);
    expect(podOf(sim)).toBe(failed);

    await sim.edit("survival", { image: "server:2" });
    expect((await sim.join({ to: "survival" })).server).toBe("survival-0");
  });

  it("by the gates in order: policy, maintenance, cooldown, cap", async () => {
    const sim = await startAsleep(
      { wake: { cooldownSeconds: 3_600 } },
      { ...ONLINE, servers: { creative: { ...PERSISTENT, ...SLEEPY } } },
    );
    await sim.command({ verb: "wake", name: "survival" });
    await untilPhase(sim, "Sleeping");
    const player = await sim.join({ to: "creative" });
    await sim.edit("main", { wake: { maxRunningServers: 1 } });
    await sim.edit("survival", { wake: { policy: "OwnerOnly", owner: SECOND } });
    await sim.maintainers.submitJob("survival-0", 60);
    const gate = async () => {
      await sim.pass(1);
      return sim
        .command({ verb: "wake", name: "survival", player: player.name })
        .catch(({ code }) => code);
    };

    expect(await gate()).toBe("WakeNotAllowed");
    await sim.edit("survival", { wake: { owner: FIRST } });
    expect(await gate()).toBe("UnderMaintenance");
    await sim.until(() => sim.maintainers.areDone);
    expect(await gate()).toBe("WakeCooldown");
    await sim.edit("survival", { wake: { cooldownSeconds: 0 } });
    expect(await gate()).toBe("AtCapacity");
    expect(phaseOf(sim)).toBe("Sleeping");
  });
});
