import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { until } from "../../test/support/until.ts";
import { readRecord } from "../keeper/record.ts";
import { KeptProcess } from "./kept-process.ts";
import { isAlive } from "./process-identity.ts";

async function start(script: string) {
  const podDir = scratchFolder();
  const logFile = join(podDir, "pod.log");
  writeFileSync(logFile, "java.io.IOException: last week's\n");
  const order = { command: ["/bin/sh", "-c", script], directory: podDir, env: {}, logFile, podDir };
  const started = await KeptProcess.start("uid", { ...order, isTemporary: true });
  onTestFinished(() => started.signal("SIGKILL"));
  return { started, podDir, logFile };
}

test("each line gets a date, and the end is explained by this start's last words", async () => {
  const { started, logFile } = await start("echo one; printf 'the disk is full'; exit 3");
  expect(await started.exited).toEqual({
    exitCode: 3,
    message: `the disk is full (see ${logFile})`,
  });
  expect(readFileSync(logFile, "utf8")).toMatch(
    /\n\d{4}-\d\d-\d\dT\S+Z one\n\d{4}\S+ the disk is full\n$/,
  );
});

test("another supervisor learns how it ended, whether before or after it came", async () => {
  const { started, podDir } = await start("read code; exit $code");
  const early = await KeptProcess.adopt("uid", podDir);
  started.release();
  started.type("7");
  expect(await early.exited).toMatchObject({ exitCode: 7 });
  expect(await (await KeptProcess.adopt("uid", podDir)).exited).toMatchObject({ exitCode: 7 });
});

test("the process of an earlier pod of that name is not adopted", async () => {
  const { podDir } = await start("read _");
  expect(await KeptProcess.adopt("another uid", podDir)).toBeUndefined();
});

test("a signal that comes before the program has started still reaches it", async () => {
  const { started } = await start("read _");
  await started.stop(60_000);
  expect(await started.exited).toMatchObject({ exitCode: 143 });
});

test("a program whose keeper is killed still counts as running, and can be stopped", async () => {
  const { started, podDir } = await start("exec /bin/sleep 600");
  await until("the program", () => started.pid);
  const { keeper, program } = readRecord(podDir);
  process.kill(keeper.pid, "SIGKILL");
  await until("the keeper to end", () => !isAlive(keeper));
  expect(started.isRunning).toBe(true);
  await started.stop(60_000);
  expect([isAlive(program), (await started.exited).message]).toEqual([
    false,
    expect.stringContaining("unknown"),
  ]);
});
