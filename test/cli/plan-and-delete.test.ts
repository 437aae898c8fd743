import { afterAll, beforeAll, expect, test } from "vitest";
import { PracticePlayer } from "../../local/practice/player.ts";
import { HUB, SMALL } from "./manifests.ts";
import { PATIENTLY, Workspace } from "./workspace.ts";

const workspace = new Workspace();
let steve;

beforeAll(async () => {
  workspace.write("network.yaml", SMALL);
  const address = await workspace.start("up -f network.yaml --practice --port 0").ready();
  steve = await PracticePlayer.join({ ...address, name: "Steve" });
});

afterAll(async () => {
  await steve?.quit();
  await workspace.remove();
});

test("plan says what would roll and what is refused, and stores nothing", async () => {
  const edited = SMALL.replace("Before", "After").replace("acceptEula: true", "acceptEula: false");
  const { code, stdout } = await workspace.usher("plan -f -", edited);
  expect(stdout).toContain("1. edge replaces 1 proxy");
  expect(stdout).toContain("proxygroup/edge config.motd: Before -> After");
  expect(stdout).toMatch(/1 player would be transferred.*: Steve/);
  expect(stdout).toContain("hub: EulaNotAccepted");
  expect(code).toBe(1);
  expect(workspace.savedState()).toContain(`"motd": "Before"`);
});

test("delete offers the nearest name, or ignores a missing one", async () => {
  const [typo, ignored] = await Promise.all([
    workspace.usher("delete servergroups hbu"),
    workspace.usher("delete secret/none --ignore-not-found --wait=false"),
  ]);
  expect(typo).toMatchObject({ code: 1, stderr: expect.stringContaining("did you mean hub?") });
  expect(ignored).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("allocate starts a server and sends a player there, until the allocation is deleted", async () => {
  const rooms = HUB.replace("hub", "room").replace(
    "replicas: 1",
    "type: OnDemand\n  maxInstances: 1",
  );
  await workspace.usher("apply -f -", rooms);
  const { stdout } = await workspace.usher(
    "allocate room --key a --player steve --label map=desert --name match",
  );
  expect(stdout).toMatch(/^allocation\/match has room-a at \S+, for 1 player\n$/);
  await expect
    .poll(() => workspace.get("allocations"), PATIENTLY)
    .toMatchObject([{ spec: { labels: { map: "desert" } }, status: { state: "Allocated" } }]);
  expect((await workspace.table("servers")).at(-1)).toContain("Ready (allocated)");
  await workspace.usher("delete allocation match");
  await expect.poll(() => workspace.get("servers"), PATIENTLY).toHaveLength(1);
});

test("delete waits for a drain, and says for whom", async () => {
  const run = workspace.start("delete proxygroup/edge");
  await run.prints(/waiting for proxygroup\/edge: 1 player on edge-/);
  await steve.quit();
  expect(await run.ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/is gone\n$/) });
});
