import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { test } from "../support/control-plane/fixtures.ts";
import { documentsOf } from "../support/network-shape.ts";

function usher(kubeconfig: string, line: string, documents: object[] | string) {
  const env = { ...process.env, KUBECONFIG: kubeconfig };
  const run = promisify(execFile)(process.execPath, ["bin/usher.js", ...line.split(" ")], { env });
  run.child.stdin!.end(
    typeof documents === "string"
      ? documents
      : documents.map((document) => JSON.stringify(document)).join("\n---\n"),
  );
  return run.then(({ stdout }) => stdout);
}

test("plan, apply and delete work beside kubectl", async ({ network, usher: { plane } }) => {
  const { namespace } = network;
  const metadata = { namespace };
  const files = [{ path: "key.txt", secret: "keys", key: "key" }];
  const hub = { files, routing: { permission: "vip" } };
  await network.create({ servers: { hub }, metadata: { labels: { tier: "a" } } });
  await network.kubectl("create secret generic keys --from-literal=key=value");
  await network.kubectl("label servergroup hub team=b");
  await network.kubectl("create serviceaccount viewer");
  await network.kubectl(
    "create role viewer --verb=list --resource=pods,configmaps,networks.usher.cloud,proxygroups,servergroups,servers",
  );
  await network.kubectl(
    `create rolebinding viewer --role=viewer --serviceaccount=${namespace}:viewer`,
  );
  const viewer = join(plane.directory, "viewer.kubeconfig");
  writeFileSync(viewer, plane.kubeconfigFor((await network.kubectl("create token viewer")).trim()));
  await network.settled();
  const admin = (line: string, documents: object[] | string) =>
    usher(plane.kubeconfig, `${line} -f -`, documents);
  const inNamespace = (documents) =>
    documents.map((one) => ({ ...one, metadata: { ...one.metadata, ...metadata } }));
  const next = inNamespace(documentsOf({ motd: "After", servers: { hub: { files } } }));
  const badLabel = {
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "bad", namespace, labels: { a: "b c" } },
  };

  const [full, limited] = await Promise.all([
    admin("plan -o json", next).then(JSON.parse),
    usher(viewer, "plan -o json -f -", next).then(JSON.parse),
    expect(admin("apply -n other", next)).rejects.toThrow("but -n says other"),
    expect(admin("apply", [...next, badLabel])).rejects.toThrow("nothing was applied"),
  ]);
  const rolls = [{ name: "edge", step: 1, causes: [{ field: "config.motd", to: "After" }] }];
  expect(full).toMatchObject({ groups: rolls, players: { touched: 0 } });
  expect(full.notes.join()).not.toMatch(/Secrets|pod hash/);
  expect(limited).toMatchObject({ groups: rolls, players: { touched: "unknown" } });
  expect(limited.notes).toContainEqual(expect.stringContaining("may not read Secrets"));
  // The viewer was refused on purpose.
  plane.audit.forget();

  expect(await admin("apply", next)).toBe(
    "network/main configured\nconfigmap/limits unchanged\nproxygroup/edge configured\nservergroup/hub configured\n",
  );
  const stored = JSON.parse(await network.kubectl("get servergroup hub -o json"));
  expect(stored.metadata.labels).toEqual({ team: "b" });
  expect(stored.spec.routing).not.toHaveProperty("permission");
  const list = JSON.stringify({ apiVersion: "v1", kind: "List", items: next });
  expect(await network.kubectl("apply -f -", list)).not.toContain("configured");

  const exported = await network.kubectl(
    "get networks.usher.cloud/main configmap/limits secret/keys proxygroup/edge servergroup/hub -o yaml --show-managed-fields",
  );
  expect((await admin("apply", exported)).match(/\w+$/gm)).toEqual(Array(5).fill("unchanged"));

  expect(await admin("delete", exported)).toContain("network/main deleted");
  expect(await network.kubectl("get networks.usher.cloud,proxygroups,servergroups -o name")).toBe(
    "",
  );
});
