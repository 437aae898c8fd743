// What the command does with no network running.
import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { EDGE, HUB, manifest, NETWORK, SMALL } from "./manifests.ts";
import { Workspace } from "./workspace.ts";

const ALL_VALID = "network/main is valid\nproxygroup/edge is valid\nservergroup/hub is valid\n";

const workspace = new Workspace();
workspace.write("network.yaml", SMALL);
afterAll(() => workspace.remove());

test("--help lists the verbs, and a verb's own lists its options", async () => {
  const { code, stdout } = await workspace.usher("--help");
  expect(code).toBe(0);
  for (const verb of ["demo", "up", "validate", "apply", "get", "door", "retire"])
    expect(stdout).toContain(`\n  ${verb} `);
  expect((await workspace.usher("up --help")).stdout).toContain("--practice");
});

test.each([
  ["", "Usage: usher"],
  ["aply", "Did you mean apply?"],
  ["apply", "required option '-f, --file <path>'"],
  ["get pods", "servers, proxies, servergroups, proxygroups, players, transfers"],
  ["get sevrers", "Did you mean servers?"],
  ["rollout status hub --timeout soon", "like 90s, 5m or 1h30m"],
  ["get servers -o yaml", "Allowed choices are json"],
  ["door hub-1 ajar", "open, closed"],
  ["up --port 70000", "a whole number from 0 to 65535"],
  ["up --practice --port 0", "holds no network yet, so give one with -f"],
  ["validate -f missing.yaml", "missing.yaml: no such file"],
])("usher %s is bad usage", async (line, hint) => {
  expect(await workspace.usher(line)).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(hint),
  });
});

test.each(["get servers", "apply -f network.yaml", "retire hub-1", "status --watch"])(
  "usher %s says that no network is running",
  async (line) => {
    expect(await workspace.usher(line)).toEqual({
      code: 1,
      stdout: "",
      stderr: `usher: no network is running in ${workspace.stateDir}; start one with usher up\n`,
    });
  },
);

describe("validate", () => {
  test("passes the example that ships, without a warning", async () => {
    workspace.write(
      "example.yaml",
      readFileSync(new URL("../../deploy/examples/practice.yaml", import.meta.url)),
    );
    expect(await workspace.usher("validate -f example.yaml")).toMatchObject({
      code: 0,
      stderr: "",
    });
  });

  test("reads a folder's manifests in order, and nothing else in it", async () => {
    workspace.write("folder/2-groups.yml", manifest(EDGE, HUB));
    workspace.write("folder/1-network.yaml", NETWORK);
    workspace.write("folder/README.md", "Not a manifest.");
    expect(await workspace.usher("validate -f folder")).toEqual({
      code: 0,
      stdout: ALL_VALID,
      stderr: "",
    });
  });

  test("reads a file as Windows PowerShell saves it", async () => {
    workspace.write(
      "windows.yaml",
      Buffer.from(`\uFEFF${SMALL.replaceAll("\n", "\r\n")}`, "utf16le"),
    );
    expect((await workspace.usher("validate -f windows.yaml")).stdout).toBe(ALL_VALID);
  });

  test("lists every problem, with its file, its line and what is allowed", async () => {
    workspace.write("edge.yaml", `${EDGE}  expose: { type: Ingress }\n`);
    workspace.write("hub.yaml", `${HUB}  routing:\n    stratgy: Fill\n`);
    expect(await workspace.usher("validate -f edge.yaml -f hub.yaml")).toEqual({
      code: 2,
      stdout: "",
      stderr:
        'edge.yaml:12: spec.expose.type: must be one of LoadBalancer, NodePort, HostPort, ClusterIP, not "Ingress"\n' +
        "hub.yaml:10: spec.routing.stratgy: is not a field; did you mean strategy?\n",
    });
  });

  test.each([
    ["velocity.toml: 'motd = '", "velocity.toml cannot be read"],
    ["velocity.toml: 'config-version = \"2.6\"'", "velocity.toml has config-version 2.6"],
    ["velocity.yml: ''", "the key velocity.yml is not one of velocity.toml,"],
  ])("refuses an overlay of %s", async (data, problem) => {
    const overlay = `{ apiVersion: v1, kind: ConfigMap, metadata: { name: tuning }, data: { ${data} } }`;
    const input = manifest(`${EDGE}  configOverlay: { name: tuning }\n`, overlay);
    expect(await workspace.usher("validate -f -", input)).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(
        `<stdin>:12: spec.configOverlay: ConfigMap tuning: ${problem}`,
      ),
    });
  });

  test("passes an overlay that is kept elsewhere, and warns of a field that has no effect", async () => {
    const input = `${HUB}  configOverlay: { name: tuning }\n  idle: { stopAfterSeconds: 60 }\n`;
    expect(await workspace.usher("validate -f -", input)).toEqual({
      code: 0,
      stdout: "servergroup/hub is valid\n",
      stderr: expect.stringMatching(/^warning: <stdin>:10: spec.idle: has no effect here.*\n$/),
    });
  });
});
