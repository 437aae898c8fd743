import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { typeMeta } from "../../model/resources/kinds.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { readJournal } from "./journal.ts";
import { StateFile } from "./state-file.ts";
import { Storage } from "./storage.ts";
import { EmbeddedStore } from "./store.ts";

const RUN = { bind: "::", practice: false, coordinatorPort: 1, agent: "a", firstGroup: "edge" };
let folder, stateFile, journalFile, store, storage;

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "usher-state-"));
  [stateFile, journalFile] = ["state.json", "running.jsonl"].map((name) => join(folder, name));
  store = new EmbeddedStore(systemRuntime(silentLogger));
  storage = new Storage(store, { stateFile, journalFile }, () => RUN);
});

afterEach(() => {
  storage.close();
  fs.rmSync(folder, { recursive: true });
});

const create = (kind, metadata = {}) =>
  store.create({
    ...typeMeta(kind),
    metadata: { namespace: "minecraft", name: "main", ...metadata },
    spec: {},
  });
const saved = () => new StateFile(stateFile).load();
const unversioned = (object) => ({
  ...object,
  metadata: { ...object.metadata, resourceVersion: "" },
});

test("with no file there is nothing saved", () => {
  expect(saved()).toEqual([]);
});

test("what the user wrote outlasts a stop, and the rest outlasts a supervisor", async () => {
  const network = await store.patch(await create("Network"), { spec: { acceptEula: true } });
  const withStatus = await store.setStatus(network, { observedGeneration: 2 });
  const server = await create("Server");
  await store.delete(await create("Pod"));
  await create("Event");

  expect(new StateFile(stateFile).loadAll()).toEqual({
    firstGroup: "edge",
    objects: [unversioned(network)],
  });
  expect(readJournal(journalFile)).toEqual({
    run: RUN,
    objects: [withStatus, server].map(unversioned),
  });
});

test("only their owner can read the files, since they hold Secrets", async () => {
  await create("Secret");
  for (const file of [stateFile, journalFile]) expect(fs.statSync(file).mode & 0o777).toBe(0o600);
});

test("a change of status leaves the state file alone", async () => {
  const network = await create("Network");
  fs.rmSync(stateFile);
  await store.setStatus(network, { observedGeneration: 1 });
  expect(fs.readdirSync(folder)).toEqual(["running.jsonl"]);
});

test("the operator's claims and finalizers share one write, which a stop does not lose", async () => {
  const group = await create("ServerGroup");
  const before = fs.readFileSync(stateFile, "utf8");
  await store.patch(group, { metadata: { finalizers: ["usher.cloud/drain"] } });
  await create("PersistentVolumeClaim");
  expect(fs.readFileSync(stateFile, "utf8")).toBe(before);
  storage.close();
  expect(saved()).toEqual(store.everything().map(unversioned));
});

test("a change that cannot be written is undone whole, and no watcher hears of it", async () => {
  const group = await create("ServerGroup");
  const server = await create("Server", { ownerReferences: [{ uid: group.metadata.uid }] });
  const heard = [];
  for (const kind of ["ServerGroup", "Server"])
    store.watch(kind, undefined, {
      listed() {},
      changed: (one) => heard.push(one),
      removed: (one) => heard.push(one),
    });
  fs.mkdirSync(`${stateFile}.next`);

  await expect(store.delete(group)).rejects.toThrow("so nothing was changed");
  expect([store.everything(), heard]).toEqual([[group, server], []]);
  expect(readJournal(journalFile).objects).toHaveLength(2);

  fs.rmdirSync(`${stateFile}.next`);
  await store.delete(group);
  expect([saved(), readJournal(journalFile).objects]).toEqual([[], []]);
});

test("half a write that a kill left behind is neither read nor in the way", async () => {
  await create("Network");
  fs.writeFileSync(`${stateFile}.next`, '{"format": 1, "obj');
  fs.appendFileSync(journalFile, '{"changes": [{"ki');
  expect([saved().length, readJournal(journalFile).objects.length]).toEqual([1, 1]);

  await create("Secret");
  expect(saved()).toHaveLength(2);
  expect(fs.readdirSync(folder)).toEqual(["running.jsonl", "state.json"]);
});

test("the journal does not grow with the number of changes", async () => {
  let server = await create("Server");
  for (let round = 0; round < 100; round++)
    server = await store.setStatus(server, { round, padding: "x".repeat(100_000) });
  expect(fs.statSync(journalFile).size).toBeLessThan(2_000_000);
  expect(readJournal(journalFile).objects).toEqual([unversioned(server)]);
});

test("a supervisor that has left writes nothing", async () => {
  storage.close();
  await expect(create("Pod")).rejects.toThrow("usher up is ending");
});

test.each([
  ['{"format": 1, "obj', "cannot be read"],
  ['{"format": 2}', "has format 2, which needs a newer Usher"],
  ['{"format": 1, "objects": [{"kind": "Network"}]}', "is not a state file of Usher's"],
])("a state file of %s is refused, and left as it is", (content, problem) => {
  fs.writeFileSync(stateFile, content);
  expect(saved).toThrow(`${stateFile} ${problem}`);
  expect(fs.readFileSync(stateFile, "utf8")).toBe(content);
});

test.each([
  ["not JSON\n", "cannot be read"],
  ['{"format": 2}\n', "has format 2, which needs a newer Usher"],
  ['{"changes": []}\n', "is damaged"],
])("a journal of %j is refused", (content, problem) => {
  fs.writeFileSync(journalFile, content);
  expect(() => readJournal(journalFile)).toThrow(`${journalFile} ${problem}`);
});
