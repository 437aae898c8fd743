import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "../../bin/build.js";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { IDENTITY_FILE, PodProcess, TOKEN_FILE } from "../runner/pod-process.ts";
import { identify, isAlive } from "../runner/process-identity.ts";
import { StateDir } from "./state-dir.ts";
import { StateFile } from "../store/state-file.ts";

const KILLS = 16;
let folder, stateDir;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "usher-state-"));
  stateDir = new StateDir(join(folder, "state"));
});

afterEach(() => rmSync(folder, { recursive: true }));

function podDirOf(name: string): string {
  const podDir = join(stateDir.podsDir, name);
  for (const path of [podDir, stateDir.logsDir]) mkdirSync(path, { recursive: true });
  writeFileSync(join(podDir, TOKEN_FILE), "token");
  return podDir;
}

function runningPod(name: string) {
  const podDir = podDirOf(name);
  writeFileSync(join(podDir, "ranks.db"), "a rank");
  const pod = new PodProcess(["sleep", "600"], podDir, {}, join(stateDir.logsDir, `${name}.log`));
  onTestFinished(() => pod.stop(0));
  return { pod, podDir, identity: identify(pod.pid) };
}

test("a kill at any moment leaves every confirmed manifest, and all or none of the next", async () => {
  // Bundled, it starts in a fraction of the time.
  const writer = join(folder, "writer.mjs");
  await build(folder, { programs: { writer: "test/support/state-writer-main.ts" } });

  for (let kill = 0; kill < KILLS; kill++) {
    const child = spawn(process.execPath, [writer, stateDir.path], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const closed = once(child, "close");
    let printed = "";
    child.stdout.on("data", (text) => (printed += text));
    // Every fourth is killed as it opens the directory, and the others as they write.
    const lines = kill % 4 === 1 ? 1 : 2;
    while (printed.split("\n").length <= lines && child.exitCode === null)
      await Promise.race([once(child.stdout, "data"), closed]);
    await sleep(kill);
    child.kill("SIGKILL");
    expect(await closed).toEqual([null, "SIGKILL"]);

    const revisions = new StateFile(stateDir.stateFile).load().map(({ data }) => +data.revision);
    expect(revisions).toEqual(Array(5).fill(revisions[0]));
    expect(revisions[0]).toBeGreaterThanOrEqual(Number(printed.trim().split("\n").at(-1)));
    expect(stateDir.api.token("read")).toMatch(/^token-\d+-end$/);
    expect([stateDir.owner(), stateDir.endpoint()]).toEqual([undefined, undefined]);
  }
}, 120_000);

test.runIf(process.platform === "linux").each([
  ["before it was noted", (note) => rmSync(note)],
  ["while it was being noted", (note) => writeFileSync(note, "")],
])("a pod's process is ended although the kill came %s", async (_, lose) => {
  const { podDir, identity } = runningPod("survival-0");
  lose(join(podDir, IDENTITY_FILE));
  expect(stateDir.processOf("survival-0")).toEqual(identity);

  await stateDir.lock();
  expect([isAlive(identity), readdirSync(stateDir.podsDir)]).toEqual([false, []]);
  expect(readdirSync(stateDir.kept.folderOf("survival-0"))).toEqual([".usher", "ranks.db"]);
});

test("a pod that was still being laid out is cleared, and a stranger's folder is not", async () => {
  podDirOf("hub-bcdfg");
  for (const name of ["hub-hjkmn", "notes"]) mkdirSync(join(stateDir.podsDir, name));
  writeFileSync(join(stateDir.podsDir, "notes", "mine.txt"), "");
  await stateDir.lock();
  expect(readdirSync(stateDir.podsDir)).toEqual(["notes"]);
});

test("a pod's end is still told when its log has been deleted", async () => {
  const { pod } = runningPod("survival-0");
  rmSync(stateDir.logsDir, { recursive: true });
  pod.signal("SIGKILL");
  expect(await pod.exited).toMatchObject({ exitCode: 137 });
});

test("a world's end is not explained by what an earlier start logged", async () => {
  const podDir = podDirOf("survival-0");
  const log = join(stateDir.logsDir, "survival-0.log");
  writeFileSync(log, "java.io.IOException: last week's\n");
  const pod = new PodProcess(["sh", "-c", "echo the disk is full; exit 1"], podDir, {}, log);
  expect(await pod.exited).toEqual({ exitCode: 1, message: `the disk is full (see ${log})` });
});

test("a directory of a newer format is refused, and nothing in it is touched", async () => {
  const { identity } = runningPod("survival-0");
  writeFileSync(stateDir.stateFile, '{"format": 2}');
  const listing = () =>
    ["", ...readdirSync(stateDir.path, { recursive: true })].map((name) => [
      name,
      statSync(join(stateDir.path, name)).mtimeMs,
    ]);
  const before = listing();

  await expect(stateDir.lock()).rejects.toThrow("has format 2, which needs a newer Usher");
  expect([listing(), isAlive(identity)]).toEqual([before, true]);
});
