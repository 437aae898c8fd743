import { accessSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { installJava, put } from "../../test/support/versioned.ts";
import { withClassCache } from "./class-cache.ts";

const WRITES_ARCHIVE = 'cp "${2#*=}" "${3#*=}"';
let folder;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "usher-classes-"));
  vi.stubEnv("USHER_CACHE_DIR", folder);
  for (const name of ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"])
    vi.stubEnv(name, "");
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function programOn(script: string) {
  const path = join(installJava(folder, 21, script), "bin", "java");
  const jar = put(join(folder, "server.jar"), "a jar");
  return { command: [path, "-jar", jar], jvm: { java: { path, major: 21, build: "21" }, jar } };
}

/** Resolves to the option that it was given. */
async function start(program, { listens = true, env = {} } = {}) {
  const { command, settle } = await withClassCache(program, env);
  const [option, path] = command[1].split("=");
  if (option === "-XX:DumpLoadedClassList") put(path, "java/lang/Object\n");
  if (option === "-XX:SharedArchiveFile") accessSync(path);
  await settle?.(Promise.resolve(listens));
  return option;
}

test("the second start of a jar uses what the first one listed, until the jar changes", async () => {
  const program = programOn(WRITES_ARCHIVE);
  expect(await start(program)).toBe("-XX:DumpLoadedClassList");
  expect(await start(program)).toBe("-XX:SharedArchiveFile");
  expect(readdirSync(join(folder, "classes"))).toHaveLength(1);
  put(program.jvm.jar, "another jar");
  expect(await start(program)).toBe("-XX:DumpLoadedClassList");
});

test("a start that fails makes no archive, and the next one does", async () => {
  const program = programOn(WRITES_ARCHIVE);
  await start(program, { listens: false });
  expect(readdirSync(join(folder, "classes"))).toEqual([]);
  await start(program);
  expect(await start(program)).toBe("-XX:SharedArchiveFile");
});

test("a Java that cannot make one is asked once, and leaves nothing", async () => {
  const program = programOn(`${WRITES_ARCHIVE}; exit 1`);
  await start(program);
  expect(await start(program)).toBe("-jar");
  expect(readdirSync(join(folder, "classes"))).toEqual([]);
});

test("the admin's own choice stands", async () => {
  const env = { JAVA_TOOL_OPTIONS: "-Xshare:off" };
  expect(await start(programOn(WRITES_ARCHIVE), { env })).toBe("-jar");
});

test("a cache that cannot be written changes no command", async () => {
  put(join(folder, "classes"), "a file in the way");
  expect(await start(programOn(WRITES_ARCHIVE))).toBe("-jar");
});
