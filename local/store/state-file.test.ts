import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { typeMeta } from "../../model/resources/kinds.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { StateFile } from "./state-file.ts";
import { EmbeddedStore } from "./store.ts";

const runtime = systemRuntime(silentLogger);
let folder, path, file, store;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "usher-state-"));
  path = join(folder, "state.json");
  file = new StateFile(path);
  store = new EmbeddedStore(runtime);
});

afterEach(() => rmSync(folder, { recursive: true }));

const create = (kind) =>
  store.create({ ...typeMeta(kind), metadata: { namespace: "minecraft", name: "main" }, spec: {} });

test("with no file there is nothing saved", () => {
  expect(file.load()).toEqual([]);
});

test("what the user wrote comes back with its identity, and nothing that ends with a run", async () => {
  const network = await store.patch(await create("Network"), { spec: { acceptEula: true } });
  await store.setStatus(network, { observedGeneration: 2 });
  for (const kind of ["Server", "Pod", "Event"]) await create(kind);
  file.save(store);

  expect(new StateFile(path).load()).toEqual([
    { ...network, metadata: { ...network.metadata, resourceVersion: "" } },
  ]);
});

test("only its owner can read it, since it holds Secrets", async () => {
  await create("Secret");
  file.save(store);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("a change of status writes nothing", async () => {
  const network = await create("Network");
  file.save(store);
  rmSync(path);
  await store.setStatus(network, { observedGeneration: 1 });
  file.save(store);
  expect(readdirSync(folder)).toEqual([]);
});

test("it follows the store", async () => {
  const stop = file.saveOnChange(store);
  const secret = await create("Secret");
  await expect.poll(() => file.load()).toHaveLength(1);
  await store.delete(secret);
  await expect.poll(() => file.load()).toEqual([]);
  stop();
});

test("half a write that a kill left behind is neither read nor in the way", async () => {
  await create("Network");
  file.save(store);
  writeFileSync(`${path}.next`, '{"format": 1, "obj');
  expect(file.load()).toHaveLength(1);

  await create("Secret");
  file.save(store);
  expect(file.load()).toHaveLength(2);
  expect(readdirSync(folder)).toEqual(["state.json"]);
});

test.each([
  ['{"format": 1, "obj', "cannot be read"],
  ['{"format": 2}', "has format 2, which needs a newer Usher"],
  ['{"format": 1, "objects": [{"kind": "Network"}]}', "is not a state file of Usher's"],
])("%s is refused, and left as it is", (content, problem) => {
  writeFileSync(path, content);
  expect(() => file.load()).toThrow(`${path} ${problem}`);
  expect(readFileSync(path, "utf8")).toBe(content);
});
