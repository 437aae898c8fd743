import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "../../bin/build.js";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { IDENTITY_FILE } from "../keeper/record.ts";
import { TOKEN_FILE } from "../runner/pod-process.ts";
import { clearNetwork } from "./leftovers.ts";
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

/** A process that only its identity tells of, as a pod of 0.2.0 has. */
function runningPod(name: string, noted = identify) {
  const podDir = podDirOf(name);
  writeFileSync(join(podDir, "ranks.db"), "a rank");
  const child = spawn("sleep", ["600"], { detached: true, stdio: "ignore" });
  onTestFinished(() => void child.kill());
  writeFileSync(join(podDir, IDENTITY_FILE), JSON.stringify(noted(child.pid)));
  return identify(child.pid);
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

test("a pod that cannot be adopted is ended, and its files are kept", async () => {
  const identity = runningPod("survival-0");
  expect([stateDir.hasProcesses(), stateDir.isAdoptable()]).toEqual([true, false]);
  await clearNetwork(stateDir);
  expect([isAlive(identity), readdirSync(stateDir.podsDir)]).toEqual([false, []]);
  expect(readdirSync(stateDir.kept.folderOf("survival-0"))).toEqual([".usher", "ranks.db"]);
});

test("a stranger who has the id of a pod or of the door is left alone", async () => {
  const stranger = runningPod("survival-0", (pid) => ({ pid, started: "before a reboot" }));
  const door = { pid: stranger.pid, started: "before a reboot", controlPort: 1, secret: "" };
  writeFileSync(join(stateDir.path, "door.json"), JSON.stringify([door]));
  expect(stateDir.hasProcesses()).toBe(false);
  await clearNetwork(stateDir);
  expect(isAlive(stranger)).toBe(true);
});

test("a pod that was still being laid out is cleared, and a stranger's folder is not", async () => {
  podDirOf("hub-bcdfg");
  for (const name of ["hub-hjkmn", "notes"]) mkdirSync(join(stateDir.podsDir, name));
  writeFileSync(join(stateDir.podsDir, "notes", "mine.txt"), "");
  await clearNetwork(stateDir);
  expect(readdirSync(stateDir.podsDir)).toEqual(["notes"]);
});

test("a directory of a newer format is refused, and nothing in it is touched", () => {
  const identity = runningPod("survival-0");
  writeFileSync(stateDir.stateFile, '{"format": 2}');
  const listing = () =>
    ["", ...readdirSync(stateDir.path, { recursive: true })].map((name) => [
      name,
      statSync(join(stateDir.path, name)).mtimeMs,
    ]);
  const before = listing();

  expect(() => stateDir.lock()).toThrow("has format 2, which needs a newer Usher");
  expect([listing(), isAlive(identity)]).toEqual([before, true]);
});
