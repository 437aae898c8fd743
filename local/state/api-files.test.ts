import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { StateDir } from "./state-dir.ts";
import { EmbeddedStore } from "../store/store.ts";
import { Tokens } from "../supervisor/tokens.ts";

const runtime = systemRuntime(silentLogger);

function newFiles() {
  const path = mkdtempSync(join(tmpdir(), "usher-api-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return new StateDir(path).api;
}

function start(files) {
  const tokens = new Tokens(new EmbeddedStore(runtime), runtime.random);
  tokens.admitScripts(files);
  return tokens;
}

test.each(["read", "write"])("the %s token is private, and outlasts a run", async (access) => {
  const files = newFiles();
  start(files);
  const token = files.token(access);
  expect(statSync(join(files.path, `${access}-token`)).mode & 0o777).toBe(0o600);
  expect(await start(files).authenticate(token)).toMatchObject({ kind: "client", access });
});

test("a token whose file is deleted ends with the run", async () => {
  const files = newFiles();
  start(files);
  const token = files.token("write");
  rmSync(join(files.path, "write-token"));
  expect(await start(files).authenticate(token)).toBeUndefined();
});

test("the last run's port is remembered, unless its file is spoilt", () => {
  const files = newFiles();
  expect(files.lastPort()).toBeUndefined();
  files.publishUrl("http://127.0.0.1:20001");
  expect(files.lastPort()).toBe(20_001);
  files.publishUrl("nonsense");
  expect(files.lastPort()).toBeUndefined();
});
