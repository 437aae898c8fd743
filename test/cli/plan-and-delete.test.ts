import { afterAll, beforeAll, expect, test } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { PracticePlayer } from "../../local/practice/player.ts";
import { HUB, SMALL } from "./manifests.ts";
import { PATIENTLY, Workspace } from "./workspace.ts";

const workspace = new Workspace();
let steve;

beforeAll(async () => {
  // As PowerShell saves what `kubectl get -o yaml` prints.
  const items = parseAllDocuments(SMALL).map((one) => ({ ...one.toJS(), status: { replicas: 9 } }));
  const list = stringify({ apiVersion: "v1", items, kind: "List" }).replaceAll("\n", "\r\n");
  workspace.write("network.yaml", Buffer.from(`\uFEFF${list}`, "utf16le"));
  const address = await workspace.start("up -f network.yaml --practice --port 0").ready();
  steve = await PracticePlayer.join({ ...address, name: "Steve" });
});

afterAll(async () => {
  await steve?.quit();
  await workspace.remove();
});

test("a manifest means the same however it was saved, and so does what get prints", async () => {
  const [saved, listed] = [
    workspace.savedState(),
    await workspace.usher("get proxygroups -o json"),
  ];
  const runs = await Promise.all([
    workspace.usher("apply -f network.yaml"),
    workspace.usher("apply -f -", SMALL),
    workspace.usher("apply -f -", listed.stdout),
  ]);
  const all = "network/main unchanged\nproxygroup/edge unchanged\nservergroup/hub unchanged\n";
  expect(runs.map(({ stdout }) => stdout)).toEqual([all, all, "proxygroup/edge unchanged\n"]);
  expect(workspace.savedState()).toBe(saved);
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

test("plan and apply both tell of a misspelt fallback, and neither refuses it", async () => {
  const misspelt = SMALL.replace("[hub]", "[hbu]");
  const problem = "edge: routing.fallbackGroups: no ServerGroup is named 'hbu'; did you mean hub?";
  const planned = await workspace.usher("plan -f -", misspelt);
  expect(planned).toMatchObject({ code: 0, stdout: expect.stringContaining(`note: ${problem}`) });
  expect(planned.stdout).toMatch(/New players would be turned away: no fallback of edge .*\n$/);
  expect(await workspace.usher("apply -f -", misspelt)).toMatchObject({
    code: 0,
    stderr: `warning: ${problem}\nwarning: edge turns new players away: none of its fallbacks can take them\n`,
  });
  expect(await workspace.usher("apply -f -", SMALL)).toMatchObject({ code: 0, stderr: "" });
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
