// A world's level.dat, as the init container and as `usher up` heed it before a start.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { Annotation } from "../../model/resources/pod.ts";
import { SUPPLIES_KEY } from "../../model/resources/supplies.ts";
import { GIVEN_VERSION, versionInProblem } from "../../model/resources/world.ts";
import { configMapFor, namedServerFor, podFor } from "../../operator/render/objects.ts";
import { serverTemplate } from "../../operator/render/template.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { packageFile } from "../../runtime/package.ts";
import { contextOf, secret, serverGroup } from "../../test/support/stored.ts";
import { installJava, jarOf, levelOf, put } from "../../test/support/versioned.ts";
import { Programs } from "../jars/programs.ts";
import { Launcher } from "../runner/launcher.ts";
import { StateDir } from "../state/state-dir.ts";
import { EmbeddedStore } from "../store/store.ts";

let root: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "usher-level-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
});

describe("the init container, on a world of 1.21.4", () => {
  /** Resolves to its last words, if it stops the pod. */
  function run(given: string): Promise<string | undefined> {
    put(join(root, "data/world/level.dat"), levelOf("1.21.4"));
    put(join(root, "rendered", SUPPLIES_KEY), '{"files":[],"plugins":[]}');
    const main = packageFile("test/support/init-main.js");
    const folders = ["rendered", "files", "config", "plugins"].map(
      (name) => `--${name}=../${name}`,
    );
    const options = { env: { [GIVEN_VERSION]: given }, cwd: join(root, "data") };
    return promisify(execFile)(process.execPath, [main, ...folders], options).then(
      () => undefined,
      ({ stderr }) => stderr,
    );
  }

  it.each(["1.20.4", "latest"])("stops %s untouched, and names the version", async (given) => {
    expect(versionInProblem((await run(given)) ?? "")).toBe("1.21.4");
    expect(readdirSync(join(root, "data"))).toEqual(["world"]);
  });

  it("lets its own version through", async () => {
    expect(await run("1.21.4")).toBeUndefined();
  });
});

describe("one machine, on a world of 1.21.4", () => {
  /** Resolves to the jar that Java was given, and the version that the pod is marked with. */
  async function start(env: object[]) {
    for (const version of ["1.20.4", "1.21.4", "26.1"])
      put(join(root, `cache/paper-${version}.jar`), jarOf("paper", version));
    vi.stubEnv("USHER_CACHE_DIR", join(root, "cache"));
    vi.stubEnv("USHER_OFFLINE", "1");
    vi.stubEnv("USHER_PAPER_JAR", "");
    vi.stubEnv("JAVA_HOME", installJava(root, 25, 'echo "$@"; exit 1'));
    const stateDir = new StateDir(join(root, "state"));
    put(join(stateDir.worldsDir, "hub-0/world/level.dat"), levelOf("1.21.4"));
    put(stateDir.logOf("hub-0"), "");

    const group = serverGroup({ type: "Persistent", storage: { size: "1Gi" }, env });
    const template = serverTemplate(group, { ...contextOf(), installation: undefined });
    const forwarding = secret("usher-forwarding-1", { secret: "hush" });
    const cluster = new EmbeddedStore(systemRuntime(silentLogger), [group, forwarding]);
    await cluster.create(configMapFor(group, template));
    const server = await cluster.create(namedServerFor(group, template, 1, "hub-0"));
    const launcher = new Launcher({
      cluster,
      stateDir,
      content: stateDir.content,
      programs: new Programs({ proxy: "real", server: "real" }, {}),
      coordinatorUrl: "",
      tokenFor: () => "",
    });
    const pod = await cluster.create(podFor(group, template, 1, server));
    const launch = await launcher.prepare(pod, { host: "127.0.0.1", port: 0 });
    const { message } = await (await launch()).exited;
    const marked = cluster.all("Pod")[0].metadata.annotations?.[Annotation.minecraftVersion];
    return [/paper-\S+\.jar/.exec(message)?.[0], marked];
  }

  it("gives an unpinned world the jar of its own version", async () => {
    expect(await start([])).toEqual(["paper-1.21.4.jar", "1.21.4"]);
  });

  it("upgrades it when VERSION says so", async () => {
    expect(await start([{ name: "VERSION", value: "26.1" }])).toEqual(["paper-26.1.jar", "26.1"]);
  });

  it("starts no older jar", async () => {
    await expect(start([{ name: "VERSION", value: "1.20.4" }])).rejects.toThrow("would damage it");
  });
});
