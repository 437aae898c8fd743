// What plugins store, from one proxy to the next and out of any pod.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import * as yaml from "yaml";
import { StateDir } from "../../local/state/state-dir.ts";
import { Content } from "../../model/resources/content.ts";
import { readFiles, writeFiles } from "../support/old-network.ts";
import { EDGE, HUB, manifest, NETWORK } from "./manifests.ts";
import { PATIENTLY, type Run, Workspace } from "./workspace.ts";

const RANKS = "plugins/ranks/ranks.db";
const SHARING = "  mounts: [{ mountPath: /data/shared, claim: maps }]\n";
const PROXIES = `${EDGE}  templates: [{ path: proxy }]\n  pluginData: { from: { path: seed } }\n`;
const SURVIVAL = `${HUB.replace("hub", "survival")}  type: Persistent
  storage: { size: 2Gi }
  templates: [{ path: survival }]
${SHARING}`;

const workspace = new Workspace();
const stateDir = new StateDir(workspace.stateDir);
const inState = (...path: string[]) => join(workspace.stateDir, ...path);
const filesIn = (folder: string) => readFiles(join(workspace.path, folder));
let up: Run;

afterAll(() => workspace.remove());

function writeManifest(motd: string) {
  const proxies = PROXIES.replace("Before", motd);
  workspace.write("network.yaml", manifest(NETWORK, proxies, HUB + SHARING, SURVIVAL));
}

async function start() {
  up = workspace.start("up -f network.yaml --practice --port 0");
  await up.ready();
  await workspace.usher("rollout status survival");
}

/** The one pod of a group that runs. A failed pod keeps its folder for a while. */
async function podOf(group: string): Promise<string> {
  const pods = () =>
    readdirSync(inState("pods")).filter(
      (pod) => pod.startsWith(`${group}-`) && stateDir.processOf(pod),
    );
  await expect.poll(pods, PATIENTLY).toHaveLength(1);
  return pods()[0];
}

async function grant(rank: string): Promise<string> {
  const pod = await podOf("edge");
  writeFiles(inState("pods", pod), { [RANKS]: rank });
  return pod;
}

const proxyFiles = async () => readFiles(inState("pods", await podOf("edge")));

describe("on a running network", () => {
  beforeAll(async () => {
    writeFiles(workspace.path, {
      [`seed/${RANKS}`]: "seeded",
      [`seed/${RANKS}-wal`]: "of the first day",
      "proxy/plugins/ranks/config.yml": "one",
      "proxy/plugins/Old.jar": "a jar",
      "survival/config/bridge.toml": 'secret = "${CFG_FORWARDING_SECRET}"',
    });
    writeManifest("Before");
    await start();
  });

  test("the first proxy is filled, and a roll hands on its data under the new template", async () => {
    expect(await proxyFiles()).toMatchObject({ [RANKS]: "seeded", "plugins/Old.jar": "a jar" });
    const old = await grant("before the roll");
    rmSync(inState("pods", old, `${RANKS}-wal`));
    workspace.write("proxy/plugins/ranks/config.yml", "two");
    rmSync(join(workspace.path, "proxy/plugins/Old.jar"));
    expect(await workspace.usher("apply -f network.yaml")).toMatchObject({ code: 0 });
    await workspace.usher("rollout status edge");

    const files = await proxyFiles();
    expect(await podOf("edge")).not.toBe(old);
    expect(files).toMatchObject({ [RANKS]: "before the roll", "plugins/ranks/config.yml": "two" });
    for (const gone of ["plugins/Old.jar", `${RANKS}-wal`]) expect(files[gone]).toBeUndefined();
    expect(readFiles(inState("kept", old))[RANKS]).toBe("before the roll");
  });

  test.each<[string, (pod: string) => Promise<unknown>]>([
    ["is retired", (pod) => workspace.usher(`retire ${pod}`)],
    ["crashes", async (pod) => process.kill(stateDir.processOf(pod)!.pid, "SIGKILL")],
    ["stops with usher up", () => up.signal("SIGINT").then(start)],
    ["ends in a power cut", () => workspace.killAll().then(start)],
    [
      "goes with its group",
      async (pod) => {
        expect(await workspace.usher("delete proxygroup edge")).toMatchObject({ code: 0 });
        await expect.poll(() => existsSync(inState("kept", pod)), PATIENTLY).toBe(true);
        expect(await workspace.usher("apply -f network.yaml")).toMatchObject({ code: 0 });
      },
    ],
  ])("the heir of a proxy that %s has its data", async (how, end) => {
    const old = await grant(how);
    await end(old);
    await expect
      .poll(() => workspace.get("proxies"), PATIENTLY)
      .toSatisfy((all) => all.some(({ name, phase }) => name !== old && phase === "Ready"));
    expect((await proxyFiles())[RANKS]).toBe(how);
  });

  test("an Ephemeral server starts clean but for its claim, and save finds what it left", async () => {
    await workspace.usher("rollout status hub");
    await workspace.usher("rollout status survival");
    const old = await podOf("hub");
    writeFiles(inState("pods", old), {
      "plugins/Parkour/times.yml": "9.58",
      "shared/map": "a map",
    });
    await workspace.usher("rollout restart hub");
    await workspace.usher("rollout status hub");
    const files = readFiles(inState("pods", await podOf("hub")));
    expect([files["plugins/Parkour/times.yml"], files["shared/map"]]).toEqual([undefined, "a map"]);
    expect(readFiles(inState("worlds/survival-0"))["shared/map"]).toBe("a map");

    expect(await workspace.usher("save hub --to times")).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(`no pod is named 'hub'[^]*\n  ${old} \\(ended \\d+s ago\\)`),
    });
    expect(await workspace.usher(`save ${old} plugins/Parkour/ --to times`)).toEqual({
      code: 0,
      stdout: `Saved 1 file (1 MiB) of ${old} in times\n`,
      stderr: "",
    });
    expect(filesIn("times")).toEqual({ "plugins/Parkour/times.yml": "9.58" });
  });

  test("save takes a database with its journal, and never overwrites", async () => {
    const pod = await grant("saved");
    writeFiles(inState("pods", pod), { [`${RANKS}-wal`]: "commits", [`${RANKS}-shm`]: "an index" });
    writeFiles(workspace.path, { "ranks/plugins/notes.txt": "mine" });
    const saved = { "plugins/notes.txt": "mine", [RANKS]: "saved", [`${RANKS}-wal`]: "commits" };
    expect(await workspace.usher(`save ${pod} ${RANKS} --to ranks`)).toMatchObject({ code: 0 });
    expect(filesIn("ranks")).toEqual(saved);

    await grant("later");
    for (const path of [RANKS, "plugins", ""]) {
      expect(await workspace.usher(`save ${pod} ${path} --to ranks`)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("is there already"),
      });
    }
    expect(filesIn("ranks")).toEqual(saved);
  });

  test("save leaves out every token and the forwarding secret", async () => {
    const world = readFiles(inState("worlds/survival-0"));
    const { secret } = yaml.parse(world["config/paper-global.yml"]).proxies.velocity;
    expect(world["config/bridge.toml"]).toContain(secret);
    for (const pod of ["survival-0", await podOf("hub"), await podOf("edge")]) {
      const token = readFileSync(inState("pods", pod, ".token"), "utf8");
      const { code, stderr } = await workspace.usher(`save ${pod} --to all/${pod}`);
      expect(code).toBe(0);
      expect(stderr.includes("shared is left out")).toBe(!pod.startsWith("edge"));
      const files = JSON.stringify(filesIn(`all/${pod}`));
      for (const word of [secret, token, ".usher/", ".process.json"])
        expect(files).not.toContain(word);
    }
    expect(filesIn("all/survival-0")).toMatchObject({
      "config/bridge.toml": 'secret = ""',
      "server.properties": world["server.properties"].replace(/usher-generated-\w+/, ""),
    });
    expect(readFiles(inState("worlds/survival-0"))).toMatchObject(world);
  });

  test.each([
    ["survival-0 config nothing --to no", 1, "survival-0 has no nothing"],
    ["survival-0 ../../state.json --to no", 2, "../../state.json leaves the folder of survival-0"],
    ["survival-0 shared/map --to no", 2, "shared/map leaves the folder of survival-0"],
    ["survival-0 .usher --to no", 2, ".usher is of use only to survival-0"],
    ["survival-0 --to state/worlds/survival-0/no", 2, "is inside survival-0"],
    ["survival-0 --to network.yaml", 1, "survival-0 was not saved: "],
    ["survivl-0 --to no", 1, "did you mean survival-0?"],
    [".. --to no", 1, "no pod is named '..'"],
  ])("save %s is refused", async (line, code, cause) => {
    const outcome = await workspace.usher(`save ${line}`);
    expect(outcome).toEqual({ code, stdout: "", stderr: expect.stringContaining(cause) });
    expect(existsSync(join(workspace.path, "no"))).toBe(false);
  });

  test("save needs no usher up, and the next start clears the pods kept for too long", async () => {
    const [proxy, server] = [await grant("the last"), await podOf("hub")];
    await up.signal("SIGINT");
    expect(await workspace.usher(`save ${proxy} --to last`)).toMatchObject({ code: 0 });
    expect(filesIn("last")[RANKS]).toBe("the last");

    for (const pod of readdirSync(inState("kept")).filter((name) => name !== server)) {
      const note = JSON.parse(readFileSync(inState("kept", pod, ".usher/pod.json"), "utf8"));
      for (const time of ["startedAtMs", "leftAtMs", "endedAtMs"])
        note[time] &&= note[time] - 8 * 86_400_000;
      writeFiles(inState("kept", pod), { ".usher/pod.json": JSON.stringify(note) });
    }
    await start();
    expect((await proxyFiles())[RANKS]).toBe("the last");
    const others = () => readdirSync(inState("kept")).filter((pod) => pod !== proxy);
    await expect.poll(others, PATIENTLY).toEqual([server]);
  });
});

describe("with no network", () => {
  test("pack prints a template for its archive, which is the same each time", async () => {
    workspace.write("lobby/world/level.dat", "a plaza");
    const first = await workspace.usher("pack lobby --out lobby/out");
    const [, path] = /^Wrote (lobby\/out\/lobby-\w{8}\.tar\.gz), with 1 file\.$/m.exec(
      first.stdout,
    )!;
    const { templates } = yaml.parse(first.stdout.slice(first.stdout.indexOf("  templates:")));
    expect(Content.array().parse(templates)).toEqual([
      {
        url: `https://files.example.com/${path.split("/").at(-1)}`,
        sha256: createHash("sha256")
          .update(readFileSync(join(workspace.path, path)))
          .digest("hex"),
      },
    ]);
    expect(await workspace.usher("pack lobby --out lobby/out")).toEqual(first);
  });

  test.each([
    ["pack", 2, "missing required argument 'dir'"],
    ["pack nothing", 2, "nothing: no such folder"],
    ["pack lobby/world/level.dat", 2, "not a folder"],
    ["pack lobby --out lobby/world/level.dat", 1, "lobby was not packed: "],
    ["save hub-1", 2, "required option '--to <dir>'"],
    ["save hub-1 --to no -n minecraft", 2, "use kubectl cp"],
    ["save hub-1 --to no --context prod", 2, "use kubectl cp"],
  ])("usher %s is refused", async (line, code, cause) => {
    const outcome = await workspace.usher(line);
    expect(outcome).toEqual({ code, stdout: "", stderr: expect.stringContaining(cause) });
  });

  test.each([
    ["pack", "--out <dir>"],
    ["save", "--to <dir>"],
  ])("%s has help", async (verb, option) => {
    expect((await workspace.usher("--help")).stdout).toContain(`\n  ${verb} `);
    expect((await workspace.usher(`${verb} --help`)).stdout).toContain(option);
  });
});
