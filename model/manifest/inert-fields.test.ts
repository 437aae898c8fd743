import { expect, test } from "vitest";
import { describeInertFields } from "./inert-fields.ts";
import { parseManifest } from "./parse.ts";

const group = { networkRef: { name: "main" }, image: "any", replicas: 1 };
const REQUIRED = {
  Network: {},
  ProxyGroup: { ...group, routing: { fallbackGroups: ["hub"] } },
  ServerGroup: { ...group, maxPlayers: 20 },
};

function fieldsWarnedOf(kind, fields) {
  const spec = { ...REQUIRED[kind], ...fields };
  const text = JSON.stringify({
    apiVersion: "usher.cloud/v1alpha1",
    kind,
    metadata: { name: "a" },
    spec,
  });
  return describeInertFields(parseManifest([{ file: "f", text }])).map(
    (line) => line.split(": ")[1],
  );
}

test.each([
  ["Network", { wake: { maxRunningServers: 2 } }, ["spec.wake"]],
  ["ServerGroup", { type: "Persistent", storage: { size: "1Gi" } }, ["spec.type"]],
  ["ServerGroup", { type: "OnDemand", maxInstances: 2 }, ["spec.type"]],
  ["ServerGroup", { idle: { stopAfterSeconds: 60 }, wake: {} }, ["spec.idle", "spec.wake"]],
  ["ServerGroup", { routing: { allocatedOnly: true } }, ["spec.routing.allocatedOnly"]],
])("a %s with %j is warned of", (kind, fields, warned) => {
  expect(fieldsWarnedOf(kind, fields)).toEqual(warned);
});

test.each([
  ["Network", {}],
  ["ProxyGroup", { update: { transfer: {} } }],
  ["ServerGroup", { type: "Ephemeral", routing: { allocatedOnly: false } }],
  ["ServerGroup", { replicas: undefined, scaling: { minReplicas: 1, maxReplicas: 2 } }],
])("a %s with %j is not", (kind, fields) => {
  expect(fieldsWarnedOf(kind, fields)).toEqual([]);
});
