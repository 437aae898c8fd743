import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { isAlive } from "../../local/runner/process-identity.ts";
import { HUB, manifest, SMALL } from "./manifests.ts";
import { PATIENTLY, type Run, Workspace } from "./workspace.ts";

const SURVIVAL = `${HUB.replace("hub", "survival")}  type: Persistent
  storage: { size: 2Gi }
  wake: { cooldownSeconds: 0 }
`;

const workspace = new Workspace();
const world = join(workspace.stateDir, "worlds", "survival-0");
const read = (path: string) => readFileSync(join(world, path), "utf8");
let up: Run;

beforeAll(async () => {
  workspace.write("network.yaml", manifest(SMALL, SURVIVAL));
  up = workspace.start("up -f network.yaml --practice --port 0");
  await up.ready();
  writeFileSync(join(world, "level.dat"), "a castle");
});

afterAll(() => workspace.remove());

test("no other user can read a world, whatever the mode of the state directory", () => {
  expect(statSync(join(workspace.stateDir, "worlds")).mode & 0o077).toBe(0);
});

test("a world keeps its files through a roll, and gets the new config", async () => {
  await workspace.usher("apply -f -", SURVIVAL.replace("maxPlayers: 20", "maxPlayers: 7"));
  expect(await workspace.usher("rollout status survival")).toMatchObject({ code: 0 });
  expect(read("server.properties")).toContain("max-players=7");
  expect(read("level.dat")).toBe("a castle");
});

test("stop and wake, with a smaller disk refused meanwhile", async () => {
  await workspace.usher("stop survival-0");
  const smaller = await workspace.usher("apply -f -", SURVIVAL.replace("2Gi", "1Gi"));
  expect(smaller).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("cannot be made smaller"),
  });
  await expect
    .poll(() => workspace.get("worlds"), PATIENTLY)
    .toMatchObject([{ state: "Sleeping" }]);
  expect(await workspace.usher("wake survival")).toEqual({
    code: 0,
    stdout: "survival-0 is waking\nsurvival-0 is Ready\n",
    stderr: "",
  });
});

test("maintain has a world to itself, although it and up are killed", async () => {
  const script = workspace.write(
    "hold.sh",
    `cat level.dat; until [ -e ${workspace.path}/go ] || [ ! -e "$0" ]; do sleep 0.1; done`,
  );
  const maintain = workspace.start(`maintain survival-0 -- sh ${script}`);
  await maintain.prints(/^a castle$/);
  expect(workspace.podProcesses().filter(isAlive)).toHaveLength(2);

  maintain.child.kill("SIGKILL");
  await up.signal("SIGKILL");
  await workspace.start("up --practice --port 0").ready();
  expect(await workspace.usher("wake survival")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("survival-0 is under maintenance"),
  });
  workspace.write("go", "");
  await expect.poll(() => workspace.get("worlds"), PATIENTLY).toMatchObject([{ state: "Ready" }]);
});

test("a world outlives its group, until its directory is removed", async () => {
  expect((await workspace.usher("delete servergroup survival")).stdout).toContain(
    "1 world is kept",
  );
  expect(await workspace.get("worlds")).toMatchObject([{ name: "survival-0", state: "Unused" }]);
  expect(read("level.dat")).toBe("a castle");
  rmSync(world, { recursive: true });
  expect(await workspace.get("worlds")).toEqual([]);
});
