import { beforeEach, expect, test } from "vitest";
import { parseManifest } from "../../model/manifest/parse.ts";
import { secretValue } from "../../model/resources/core.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { applyManifest } from "./apply.ts";
import { EmbeddedStore } from "./store.ts";

let store: EmbeddedStore;
beforeEach(() => void (store = new EmbeddedStore(systemRuntime(silentLogger))));

function group(spec = {}, metadata = {}) {
  return {
    apiVersion: "usher.cloud/v1alpha1",
    kind: "ServerGroup",
    metadata: { name: "hub", ...metadata },
    spec: { networkRef: { name: "main" }, image: "paper", maxPlayers: 20, replicas: 1, ...spec },
  };
}

async function apply(...documents) {
  const text = documents.map((document) => JSON.stringify(document)).join("\n---\n");
  const applied = await applyManifest(store, "minecraft", parseManifest([{ file: "f", text }]));
  return applied.map(({ result }) => result);
}

const hub = () => store.find("ServerGroup", "minecraft", "hub");

test("a resource is created, then unchanged, then configured", async () => {
  expect(await apply(group())).toEqual(["created"]);
  const created = hub();
  expect(await apply(group())).toEqual(["unchanged"]);
  expect(hub()).toBe(created);
  expect(await apply(group({ replicas: 2 }))).toEqual(["configured"]);
  expect(hub().metadata).toMatchObject({ uid: created.metadata.uid, generation: 2 });
});

test("a default that is spelled out, or a stored object applied again, changes nothing", async () => {
  await apply(group());
  await store.setStatus(hub(), { replicas: 1 });
  expect(await apply(group({ update: { maxSurge: 1 } }))).toEqual(["unchanged"]);
  expect(await apply(hub())).toEqual(["unchanged"]);
});

test("what a manifest no longer says is removed, and what the operator wrote stays", async () => {
  await apply(group({ routing: { permission: "vip" } }, { labels: { tier: "a" } }));
  await store.patch(hub(), { metadata: { finalizers: ["usher.cloud/drain"] } });
  await store.setStatus(hub(), { replicas: 1 });

  await apply(group());
  expect(hub().spec.routing).not.toHaveProperty("permission");
  expect(hub().metadata).not.toHaveProperty("labels");
  expect(hub()).toMatchObject({
    metadata: { finalizers: ["usher.cloud/drain"] },
    status: { replicas: 1 },
  });
});

test("a Secret's stringData is stored as data, and wins over it", async () => {
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "keys" },
    data: { kept: btoa("one"), replaced: btoa("two") },
    stringData: { replaced: "three" },
  };
  await apply(secret);
  const stored = store.find("Secret", "minecraft", "keys");
  expect([secretValue(stored, "kept"), secretValue(stored, "replaced")]).toEqual(["one", "three"]);
  expect(await apply(secret)).toEqual(["unchanged"]);
});

test.each([
  ["another namespace", group({}, { namespace: "other" }), "metadata.namespace: must be minecraft"],
  ["another type", group({ type: "OnDemand", maxInstances: 1 }), "spec.type: cannot be changed"],
])("a document with %s keeps the ones before it from being stored", async (_, bad, problem) => {
  await apply(group());
  const before = store.all("ServerGroup");
  await expect(apply(group({}, { name: "arena" }), bad)).rejects.toThrow(`f:3: ${problem}`);
  expect(store.all("ServerGroup")).toEqual(before);
});

test("a resource that is being deleted cannot be applied until it is gone", async () => {
  await apply(group());
  await store.delete(await store.patch(hub(), { metadata: { finalizers: ["usher.cloud/drain"] } }));
  await expect(apply(group())).rejects.toThrow("is still being deleted");
});

function allocation(spec = {}) {
  return {
    ...group({}, { name: "match" }),
    kind: "Allocation",
    spec: { groups: ["hub"], ...spec },
  };
}

test("an Allocation can be applied again, but not changed", async () => {
  await apply(allocation());
  expect(await apply(allocation({ claimTimeoutSeconds: 60 }))).toEqual(["unchanged"]);
  await expect(apply(allocation({ players: ["Alex"] }))).rejects.toThrow("spec: cannot be changed");
});

test.each(["two words", "usher.cloud/group"])("an Allocation cannot bring the label %s", (key) =>
  expect(apply(allocation({ labels: { [key]: "a" } }))).rejects.toThrow(
    new RegExp(`spec.labels: .*'${key}'`),
  ),
);
