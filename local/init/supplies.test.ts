// A group's files and plugins, as the init container and as `usher up` lay them out.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { configMapFor, namedServerFor, podFor } from "../../operator/render/objects.ts";
import { proxyTemplate, serverTemplate, type Template } from "../../operator/render/template.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { packageFile } from "../../runtime/package.ts";
import {
  configMap,
  contextOf,
  proxyGroup,
  secret,
  serverGroup,
} from "../../test/support/stored.ts";
import { Launcher } from "../runner/launcher.ts";
import { PodFolders } from "../runner/pod-folders.ts";
import { StateDir } from "../state/state-dir.ts";
import { EmbeddedStore } from "../store/store.ts";

const JAR = "the bytes of a jar";
const sha256 = createHash("sha256").update(JAR).digest("hex");
const INSTALLED = `plugins/Bank-${sha256.slice(0, 8)}.usher.jar`;
const FILE = { path: "plugins/Bank/config.yml", secret: "bank", key: "config" };
const bank = secret("bank", { config: "host: ${CFG_HOST}" });

const site = createServer(({ url }, response) =>
  response.writeHead(url!.startsWith("/Bank.jar") ? 200 : 404).end(JAR),
).listen(0, "127.0.0.1");
await once(site, "listening");
const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
const PLUGIN = { url: `${origin}/Bank.jar?token=hunter2`, sha256 };
afterAll(() => void site.close());

let root: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "usher-supplies-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
});
const read = (path: string) => readFileSync(join(root, path), "utf8");

describe("the init container", () => {
  /** As the kubelet does: read-only files, reached through links. */
  function mount(mountPath: string, files: Record<string, string>) {
    const directory = join(root, mountPath);
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(directory, "..data", path)), { recursive: true });
      writeFileSync(join(directory, "..data", path), content, { mode: 0o444 });
    }
    for (const name of readdirSync(join(directory, "..data")))
      symlinkSync(join("..data", name), join(directory, name));
  }

  function run({ spec, files }: Template) {
    mount("/usher/rendered", files);
    mount("/usher/files", { [FILE.path]: "host: ${CFG_HOST}" });
    writeFileSync(join(root, "agent.jar"), "the agent");
    const args = spec
      .initContainers![0].command!.slice(1)
      .map((arg) => arg.replace("=/", `=${root}/`));
    const cwd = join(root, "data");
    mkdirSync(cwd);
    const main = packageFile("test/support/init-main.js");
    const env = { USHER_AGENT_JAR: join(root, "agent.jar") };
    return promisify(execFile)(process.execPath, [main, ...args], { env, cwd });
  }

  it("gives a server its config, files and plugins as plain, writable files", async () => {
    const template = serverTemplate(
      serverGroup({ files: [FILE], plugins: [PLUGIN] }),
      contextOf(bank),
    );
    await run(template);
    expect(read("config/server.properties")).toBe(
      `white-list=false\n${template.files["server.properties"]}`,
    );
    expect(read("config/config/paper-global.yml")).toBe(template.files["paper-global.yml"]);
    expect(read(`config/${FILE.path}`)).toBe("host: ${CFG_HOST}");
    expect(statSync(join(root, "config/server.properties")).mode & 0o200).toBe(0o200);
    expect(readdirSync(join(root, "plugins")).map((name) => `plugins/${name}`)).toEqual([
      INSTALLED,
    ]);
  });

  it("gives a proxy the agent", async () => {
    await run(proxyTemplate(proxyGroup(), contextOf()));
    expect(readdirSync(join(root, "config"))).toEqual(["velocity.toml"]);
    expect(read("plugins/usher-agent.jar")).toBe("the agent");
  });

  it("fails for a wrong checksum, keeps no jar, and does not print the query", async () => {
    const wrong = "0".repeat(64);
    const template = serverTemplate(
      serverGroup({ plugins: [{ ...PLUGIN, sha256: wrong }] }),
      contextOf(),
    );
    await expect(run(template)).rejects.toMatchObject({
      code: 1,
      stderr: `plugin ${origin}/Bank.jar: its sha256 is ${sha256}, not ${wrong}\n`,
    });
    expect(readdirSync(join(root, "plugins"))).toEqual([]);
  });
});

describe("a pod on one machine", () => {
  async function prepare(spec: object, { isPractice = false, world = "" } = {}) {
    const icon = { ...configMap("icon", {}), binaryData: { png: "/wD+" } };
    const group = serverGroup({ env: [{ name: "CFG_HOST", value: "db" }], ...spec });
    const template = serverTemplate(group, { ...contextOf(bank, icon), installation: undefined });
    const cluster = new EmbeddedStore(systemRuntime(silentLogger), [
      bank,
      icon,
      secret("usher-forwarding-1", { secret: "s" }),
    ]);
    await cluster.create(configMapFor(group, template));
    const server = world
      ? await cluster.create(namedServerFor(group, template, 1, world))
      : undefined;
    const pod = await cluster.create(podFor(group, template, 1, server));
    const programs = { find: async () => ({ command: [], isPractice }) };
    const stateDir = new StateDir(root);
    const folders = new PodFolders(stateDir, cluster, systemRuntime(silentLogger));
    onTestFinished(() => folders.stop());
    const launcher = new Launcher({
      cluster,
      programs,
      stateDir,
      folders,
      content: stateDir.content,
      coordinatorUrl: "",
      tokenFor: () => "",
    });
    await launcher.prepare(pod, { host: "127.0.0.1", port: 1 });
    return pod.metadata.name;
  }

  it("gets its files, with placeholders replaced, and its plugins", async () => {
    const files = [FILE, { path: "server-icon.png", configMap: "icon", key: "png" }];
    const pod = await prepare({ files, plugins: [PLUGIN] });
    expect(read(`pods/${pod}/${FILE.path}`)).toBe("host: db");
    expect([...readFileSync(join(root, "pods", pod, "server-icon.png"))]).toEqual([255, 0, 254]);
    expect(read(`pods/${pod}/${INSTALLED}`)).toBe(JAR);
  });

  it("gives a world its files afresh, replaces its plugins, and leaves the rest alone", async () => {
    mkdirSync(join(root, "worlds/hub-0/plugins/Bank"), { recursive: true });
    for (const path of [FILE.path, "plugins/Bank-00000000.usher.jar", "plugins/ByHand.jar"])
      writeFileSync(join(root, "worlds/hub-0", path), "old");
    const spec = { type: "Persistent", storage: { size: "1Gi" }, files: [FILE], plugins: [PLUGIN] };
    await prepare(spec, { world: "hub-0" });
    expect(read(`worlds/hub-0/${FILE.path}`)).toBe("host: db");
    const jars = readdirSync(join(root, "worlds/hub-0/plugins")).map((name) => `plugins/${name}`);
    expect(jars).toEqual(["plugins/Bank", INSTALLED, "plugins/ByHand.jar"]);
    expect(readdirSync(join(root, "pods/hub-0"))).toEqual([".token"]);
  });

  it("does not start without a plugin, unless it is a practice program", async () => {
    const plugins = [{ url: `${origin}/gone.jar`, sha256 }];
    await expect(prepare({ plugins })).rejects.toThrow("gone.jar: the server answered 404");
    await expect(prepare({ plugins }, { isPractice: true })).resolves.toMatch(/^hub-/);
  });
});
