import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { HUB, manifest, SMALL } from "./manifests.ts";
import { type Run, Workspace } from "./workspace.ts";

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

test("a world keeps its files through a roll, and gets the new config", async () => {
  await workspace.usher("apply -f -", SURVIVAL.replace("maxPlayers: 20", "maxPlayers: 7"));
  expect(await workspace.usher("rollout status survival")).toMatchObject({ code: 0 });
  expect(read("server.properties")).toContain("max-players=7");
  expect(read("level.dat")).toBe("a castle");
});
