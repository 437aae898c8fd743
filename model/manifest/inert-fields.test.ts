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

const SLEEPY = { idle: { stopAfterSeconds: 60 }, wake: {} };

test("a group with no storage is warned that it cannot sleep", () => {
  expect(fieldsWarnedOf("ServerGroup", SLEEPY)).toEqual(["spec.idle", "spec.wake"]);
});

test.each([
  ["Network", { wake: { maxRunningServers: 2 } }],
  ["ProxyGroup", { update: { transfer: {} } }],
  ["ServerGroup", { type: "Persistent", storage: { size: "1Gi" }, ...SLEEPY }],
])("a %s with %j is not warned of", (kind, fields) => {
  expect(fieldsWarnedOf(kind, fields)).toEqual([]);
});
