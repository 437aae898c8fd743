import { readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { MAX_ENDED_LOGS, MAX_LOG_FILE_BYTES } from "../../model/limits.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { pruneLogs } from "../state/logs.ts";
import { keep } from "./keep.ts";
import { watchMemoryKills } from "./memory-kills.ts";

function run(script: string, { logs = scratchFolder(), hasKilledForMemory = false } = {}) {
  const podDir = scratchFolder();
  const order = { command: ["/bin/sh", "-c", script], directory: podDir, podDir };
  const more = { env: { PATH: process.env["PATH"] }, logFile: join(logs, "pod.log") };
  return keep({ ...order, ...more }, new PassThrough(), () => hasKilledForMemory);
}

test.each([
  ["kill -KILL $$", true, "OOMKilled"],
  ["kill -KILL $$", false, undefined],
  ["exit 137", true, undefined],
])(
  "%s, while the kernel has killed for memory is %s",
  async (script, hasKilledForMemory, reason) => {
    const exit = await run(script, { hasKilledForMemory });
    expect([exit.exitCode, exit.reason]).toEqual([137, reason]);
  },
);

test("a kill for memory that is long past explains nothing", async () => {
  const clock = new VirtualClock();
  let kills = 4;
  const hasKilled = watchMemoryKills(clock, () => kills);
  const seen = [hasKilled()];
  kills++;
  for (const ms of [0, 15_000, 15_000]) seen.push(await clock.advance(ms).then(hasKilled));
  expect(seen).toEqual([false, true, true, false]);
});

test("a log stays within two files, even if its line never ends", async () => {
  const logs = scratchFolder();
  await run(`head -c ${3 * MAX_LOG_FILE_BYTES} /dev/zero`, { logs });
  expect(readdirSync(logs)).toEqual(["pod.log", "pod.log.1"]);
  for (const file of readdirSync(logs))
    expect(statSync(join(logs, file)).size).toBeLessThanOrEqual(MAX_LOG_FILE_BYTES);
});

test("a log that cannot be written costs the program nothing", async () => {
  expect(await run("echo hello", { logs: join(scratchFolder(), "gone", "logs") })).toEqual({
    exitCode: 0,
  });
});

test("the oldest logs of ended pods are cleared, and none that is in use", () => {
  const logs = scratchFolder();
  for (let age = 0; age < MAX_ENDED_LOGS + 2; age++) {
    for (const file of [`pod-${age}.log`, `pod-${age}.log.1`]) writeFileSync(join(logs, file), "");
    utimesSync(join(logs, `pod-${age}.log`), 0, 1_000 - age);
  }
  const before = readdirSync(logs);
  pruneLogs(logs, (name) => name === `pod-${MAX_ENDED_LOGS + 1}`);
  const gone = before.filter((file) => !readdirSync(logs).includes(file));
  expect(gone).toEqual([`pod-${MAX_ENDED_LOGS}.log`, `pod-${MAX_ENDED_LOGS}.log.1`]);
});
