import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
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
  up = workspace.start("up --practice --port 0");
  await up.ready();
  expect(await workspace.usher("wake survival")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("survival-0 is under maintenance"),
  });
  workspace.write("go", "");
  await expect.poll(() => workspace.get("worlds"), PATIENTLY).toMatchObject([{ state: "Ready" }]);
});

/** Runs until the test lets it go, whatever signal it gets. */
function stubbornWriter(name: string) {
  const go = join(workspace.path, `${name}.go`);
  const script = workspace.write(
    `${name}.sh`,
    `trap 'echo signalled' TERM; echo writing; until [ -e ${go} ] || [ ! -e "$0" ]; do sleep 0.1; done; echo last >${name}`,
  );
  const finish = () => writeFileSync(go, "");
  onTestFinished(finish);
  return { command: `sh ${script}`, finish };
}

const maintainWith = (script: string, flags = "") =>
  workspace.start(`maintain survival-0 ${flags} -- sh ${workspace.write("repair.sh", script)}`);
const reaches = (state: string) =>
  expect.poll(() => workspace.get("worlds"), PATIENTLY).toMatchObject([{ state }]);

test("the lock lasts for children in the background, however they hide", async () => {
  const [bare, closed] = [stubbornWriter("bare"), stubbornWriter("closed")];
  const maintain = maintainWith(`env -i PATH="$PATH" ${bare.command} &\n${closed.command} 9<&- &`);
  await expect.poll(() => maintain.stderr, PATIENTLY).toMatch(/process \d+, which still has/);
  closed.finish();
  await expect
    .poll(() => maintain.stderr, PATIENTLY)
    .toContain("a process that the command started");
  maintain.child.kill("SIGKILL");

  const next = workspace.start("maintain survival-0 -- cat bare closed");
  await expect.poll(() => next.stderr, PATIENTLY).toContain("which maintains survival-0");
  expect(await workspace.get("worlds")).toMatchObject([
    { state: expect.stringMatching(/^Sleeping.*maintenance/) },
  ]);
  bare.finish();
  expect(await next.ended).toMatchObject({ code: 0, stdout: "last\nlast\n" });
  await reaches("Ready");
});

test("SIGTERM reaches all of a command, and the lock outlasts what ignores it", async () => {
  const writer = stubbornWriter("first");
  const maintain = maintainWith(`${writer.command} && touch second`);
  await maintain.prints(/writing/);
  maintain.child.kill("SIGTERM");
  await maintain.prints(/signalled/);
  await expect.poll(() => maintain.stderr, PATIENTLY).toContain("which still has survival-0");
  const unlock = workspace.start("maintain survival-0 --unlock -- cat first");
  await expect.poll(() => unlock.stderr, PATIENTLY).toContain("which maintains survival-0");
  writer.finish();
  expect(await maintain.ended).toMatchObject({
    code: 143,
    stderr: expect.stringContaining("its maintenance failed: sh was stopped by SIGTERM"),
  });
  expect(await unlock.ended).toMatchObject({ code: 0, stdout: "last\n" });
  expect(existsSync(join(world, "second"))).toBe(false);
  await reaches("Ready");
});

test("after a failed repair a world stays down until the printed command is run", async () => {
  const failed = await maintainWith("mv level.dat aside; exit 3").ended;
  expect(failed.code).toBe(3);
  const advice = failed.stderr.slice(failed.stderr.indexOf("survival-0 stays down"));
  const [cause, command] = advice.split("\n");
  expect(cause).toContain("its maintenance failed: sh ended with code 3");

  await up.signal("SIGTERM");
  up = workspace.start("up --practice --port 0");
  await up.ready();
  // A success may be a nightly backup, which mends nothing.
  expect(await maintainWith("mv aside level.dat").ended).toMatchObject({ code: 0 });
  await expect
    .poll(async () => (await workspace.usher("why survival")).stdout, PATIENTLY)
    .toBe(advice);
  expect((await workspace.usher("status")).stdout).toContain(advice);
  expect(await workspace.usher("wake survival")).toEqual({ code: 1, stdout: "", stderr: advice });
  expect(await workspace.get("worlds")).toMatchObject([
    { state: expect.stringMatching(/^Sleeping.*maintenance/) },
  ]);

  expect(await workspace.usher(command.replace(/^usher /, ""))).toMatchObject({ code: 0 });
  await reaches("Ready");
});

test("a repair that is killed outright keeps the world down, and a failed backup need not", async () => {
  const killed = maintainWith("echo $PPID $$; exec sleep 600");
  const [, ...pids] = await killed.prints(/(\d+) (\d+)/);
  for (const pid of [killed.child.pid, ...pids]) process.kill(Number(pid), "SIGKILL");
  await expect
    .poll(async () => (await workspace.usher("why survival")).stdout, PATIENTLY)
    .toContain("sh was killed before it finished");
  await workspace.usher("maintain survival-0 --unlock");
  expect(await maintainWith("exit 1", "--start-anyway").ended).toMatchObject({ code: 1 });
  await reaches("Ready");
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

test("whoever comes second to a name is refused at once, and the first keeps it", async () => {
  const group = (name: string, fields: string) =>
    HUB.replace("hub", name).replace("replicas: 1", fields.replaceAll("; ", "\n  "));
  const islands = (name: string) =>
    group(name, "type: OnDemand; maxInstances: 2; storage: { size: 1Gi }");
  const worlds = (name: string) =>
    group(name, "type: Persistent; replicas: 1; storage: { size: 1Gi }");
  await workspace.usher("apply -f -", manifest(islands("islands"), islands("islands-vip")));
  const allocate = (line: string) => workspace.usher(`allocate ${line} --claim-timeout 0`);
  const refused = (code: number, cause: string) => ({
    code,
    stderr: expect.stringContaining(cause),
  });
  expect(await allocate("islands --key vip-0")).toMatchObject({ code: 0 });

  const taken = "islands-vip-0 is a world of group islands";
  expect(await allocate("islands-vip --key 0")).toMatchObject(refused(1, taken));
  expect(await allocate("islands --key vip")).toMatchObject(
    refused(1, "islands-vip is the name of a group"),
  );
  await workspace.usher("delete servergroup islands-vip");
  await expect.poll(() => workspace.get("servergroups"), PATIENTLY).toHaveLength(2);
  const newcomers = manifest(worlds("islands-vip"), group("islands-vip-0", "replicas: 0"));
  const { code, stderr } = await workspace.usher("apply -f -", newcomers);
  expect(code).toBe(2);
  expect(stderr).toContain(`islands-vip: its world is taken: ${taken}`);
  expect(stderr).toContain(`islands-vip-0: its name is taken: ${taken}`);
  const alias = group("other", "replicas: 0; routing: { aliases: [Islands-VIP-0] }");
  expect(await workspace.usher("plan -f -", alias)).toMatchObject(
    refused(2, `its alias is taken: ${taken}`),
  );
  expect(await workspace.get("servergroups")).toHaveLength(2);
  expect(await allocate("islands --key vip-0")).toMatchObject({ code: 0 });
});
