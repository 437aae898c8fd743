import { expect, it, onTestFinished } from "vitest";
import { ERROR_STATUS } from "../../model/errors.ts";
import { callApi } from "../support/api-client.ts";
import { serveSim, whilePassing } from "../support/served-sim.ts";
import { Sim } from "./world/sim.ts";

/** One player in the hub, and two worlds that are asleep. */
async function served(change: object = {}) {
  const idle = { stopAfterSeconds: 60 };
  const survival = { type: "Persistent", storage: { size: "1Gi" }, replicas: 2, idle, ...change };
  const sim = await Sim.start({ servers: { survival } });
  const player = await sim.join();
  await sim.until(() => sim.group("survival").status?.sleepingReplicas === 2);
  const { url, close } = await serveSim(sim);
  onTestFinished(close);
  const run = (body: object, token = "write") =>
    whilePassing(
      sim,
      callApi(url, "runCommand", { token, params: { namespace: sim.namespace }, body }),
    );
  const wake = (more?: object) => run({ verb: "wake", name: "survival-0", ...more });
  // `callApi` holds the status to the one that the OpenAPI document gives the code.
  const refusal = async (more?: object) => {
    const { code } = (await wake(more)).error;
    return `${ERROR_STATUS[code]} ${code}`;
  };
  return { sim, player, run, wake, refusal };
}

it("wakes a world for a player, answers once it is Ready, and stops it", async () => {
  const { sim, player, run, wake } = await served();
  expect((await run({ verb: "wake", name: "survival" }, "read")).error.code).toBe("Forbidden");
  expect(await wake({ player: player.name })).toEqual({ message: "survival-0 is Ready" });
  await sim.until(() => player.server === "survival-0");
  await run({ verb: "stop", name: "survival-0" });
  await sim.until(() => sim.server("survival-0")?.status?.phase === "Sleeping");
  expect(player.server).toMatch(/^hub/);
});

it("refuses a player whom the policy leaves out, but not an admin", async () => {
  const { player, wake, refusal } = await served({ wake: { policy: "Allowlist", allowlist: [] } });
  expect(await refusal({ player: player.name })).toBe("403 WakeNotAllowed");
  expect(await wake({ wait: false })).toEqual({ message: "survival-0 is waking" });
});

it("refuses a world under maintenance", async () => {
  const { sim, refusal } = await served();
  const annotations = { "usher.cloud/maintenance": new Date(sim.clock.nowMs()).toISOString() };
  await sim.store.patch(sim.server("survival-0")!, { metadata: { annotations } });
  await sim.pass(1);
  expect(await refusal()).toBe("409 UnderMaintenance");
});

it("refuses a second wake within the cooldown", async () => {
  const { sim, wake, refusal } = await served({ wake: { cooldownSeconds: 3600 } });
  await wake();
  await sim.until(() => sim.server("survival-0")?.status?.phase === "Sleeping");
  expect(await refusal()).toBe("429 WakeCooldown");
});

it("refuses a wake past the network's cap", async () => {
  const { sim, wake, refusal } = await served();
  await sim.store.patch(sim.store.all("Network")[0], { spec: { wake: { maxRunningServers: 1 } } });
  await wake({ name: "survival-1", wait: false });
  expect(await refusal()).toBe("503 AtCapacity");
});

it("says that a start failed", async () => {
  const { sim, refusal } = await served();
  await sim.edit("survival", { image: "server:broken" });
  await sim.pass(1);
  expect(await refusal()).toBe("502 StartFailed");
});
