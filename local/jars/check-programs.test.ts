import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Document } from "../../model/manifest/documents.ts";
import { API_VERSION } from "../../model/resources/meta.ts";
import { snapshotFrom } from "../../operator/decide/snapshot.ts";
import { installJava, jarOf, levelOf, put, serveJars } from "../../test/support/versioned.ts";
import { zipOf } from "../../test/support/zip.ts";
import { StateDir } from "../state/state-dir.ts";
import { checkPrograms } from "./check-programs.ts";
import { Programs } from "./programs.ts";

let folder, service;
const at = (path: string) => join(folder, path);
const cached = () => readdirSync(at("cache")).filter((name) => name.endsWith(".jar"));
const programsOf = (preference = "real") =>
  new Programs({ proxy: preference, server: preference }, {});

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), "usher-programs-"));
  service = await serveJars({
    velocity: ["4.3.0-SNAPSHOT", "4.2.0", "3.5.1", "3.4.0"],
    paper: ["26.3", "1.21.11", "1.21.4", "1.20.4"],
  });
  put(at("cache/other"), "");
  for (const major of [21, 25]) installJava(at("javas"), major);
  const env = {
    JAVA_HOME: installJava(folder, 17),
    PATH: "",
    USHER_JAVA_DIRS: at("javas"),
    USHER_CACHE_DIR: at("cache"),
    USHER_PAPERMC_URL: service.url,
    USHER_AGENT_JAR: put(at("agent.jar"), zipOf({ "cloud/usher/Agent.class": "" })),
    USHER_OFFLINE: "",
    USHER_VELOCITY_JAR: "",
    USHER_PAPER_JAR: "",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
});

afterEach(() => {
  vi.unstubAllEnvs();
  service.close();
  rmSync(folder, { recursive: true });
});

/** Each group is given by its variables, and by `spec` for its other fields. */
function network({ edge = {}, hub = {}, survival }) {
  const group = (kind, name, { spec = {}, ...variables }, usual) => ({
    kind,
    metadata: { name },
    spec: {
      networkRef: { name: "main" },
      image: "image",
      replicas: 1,
      env: Object.entries(variables).map(([variable, value]) => ({ name: variable, value })),
      ...usual,
      ...spec,
    },
  });
  const world = { maxPlayers: 5, type: "Persistent", storage: { size: "1Gi" } };
  const documents = [
    { kind: "Network", metadata: { name: "main" }, spec: { acceptEula: true } },
    group("ProxyGroup", "edge", edge, { routing: { fallbackGroups: ["hub"] } }),
    group("ServerGroup", "hub", hub, { maxPlayers: 5 }),
    ...(survival ? [group("ServerGroup", "survival", survival, world)] : []),
  ];
  const objects = documents.map((one) => Document.parse({ apiVersion: API_VERSION, ...one }));
  return snapshotFrom("default", objects);
}

function check(step, before, after, preference = "real") {
  return checkPrograms(programsOf(preference), {
    step,
    before: before ? network(before) : snapshotFrom("default", []),
    after: network(after),
    stateDir: new StateDir(folder),
  });
}
const up = (after, preference?) => check("up", undefined, after, preference);
const OLD = { edge: { VELOCITY_VERSION: "3.4.0" }, hub: { VERSION: "1.21.4" } };

describe("jars", () => {
  test("groups that name no version get the newest releases, and keep them with no network", async () => {
    expect(await up({})).toEqual([]);
    expect(cached()).toEqual(["paper-26.3.jar", "velocity-4.2.0.jar"]);
    service.requests.length = 0;
    expect(await check("up", {}, {})).toEqual([]);
    expect(service.requests).toEqual([]);
  });

  test("an edited VELOCITY_VERSION is downloaded by apply, and not by plan", async () => {
    await up(OLD);
    const edited = { ...OLD, edge: { VELOCITY_VERSION: "3.5.1" } };
    expect(await check("plan", OLD, edited)).toEqual([
      "edge: apply will have to download Velocity 3.5.1",
    ]);
    expect(cached()).not.toContain("velocity-3.5.1.jar");
    expect(await check("apply", OLD, edited)).toEqual([]);
    vi.stubEnv("USHER_OFFLINE", "1");
    const { command } = await programsOf().find("proxy", edited.edge);
    expect(command).toEqual([at("javas/jdk-21/bin/java"), "-jar", at("cache/velocity-3.5.1.jar")]);
  });

  test("a version that does not exist is refused", async () => {
    await expect(check("apply", OLD, { ...OLD, hub: { VERSION: "1.19.9" } })).rejects.toThrow(
      /paper 1\.19\.9 was not downloaded: .* answered 404/,
    );
  });

  test("a jar of the cache with no version in its name serves the groups that it fits", async () => {
    put(at("cache/velocity.jar"), jarOf("velocity", "3.4.0-SNAPSHOT"));
    const jarFor = async (VELOCITY_VERSION) =>
      basename((await programsOf().find("proxy", { VELOCITY_VERSION })).jvm.jar);
    expect(await jarFor(undefined)).toBe("velocity.jar");
    expect(await jarFor("3.4.0-SNAPSHOT")).toBe("velocity.jar");
    expect(await jarFor("4.2.0")).toBe("velocity-4.2.0.jar");
  });

  test("the newest jar of the cache serves while the service is away", async () => {
    for (const version of ["1.21.4", "1.21.11"])
      put(at(`cache/paper-${version}.jar`), jarOf("paper", version));
    service.close();
    expect(await programsOf().find("server", {})).toMatchObject({ version: "1.21.11" });
  });

  test.each([
    ["share what its launcher unpacks", "exit 0", 1],
    ["are left to themselves if its launcher fails", "exit 1", 0],
  ])("Paper's servers %s", async (_, ending, folders) => {
    installJava(folder, 17, `echo "$@" >> ${at("runs")}; ${ending}`);
    const paperclip = zipOf({
      "META-INF/MANIFEST.MF": "Main-Class: io.papermc.paperclip.Main\r\n",
      "META-INF/download-context": "",
    });
    vi.stubEnv("USHER_PAPER_JAR", put(at("p.jar"), paperclip));
    const programs = programsOf();
    const [one, other] = await Promise.all([0, 1].map(() => programs.find("server", {})));
    const unpacked = readdirSync(at("cache/unpacked"));
    expect(unpacked).toHaveLength(folders);
    expect(one.command.filter((word) => word.startsWith("-D"))).toEqual(
      unpacked.map((name) => `-DbundlerRepoDir=${at(`cache/unpacked/${name}`)}`),
    );
    expect(other.command).toEqual(one.command);
    expect(readFileSync(at("runs"), "utf8")).toMatch(/^\S+ -Dpaperclip.patchonly=true -jar \S+\n$/);
  });

  test("the heap and Java's options come from the variables of the stock images", async () => {
    const env = { VERSION: "1.20.4", MEMORY: "2G", JVM_OPTS: "-ea", JVM_DD_OPTS: "a:b" };
    expect((await programsOf().find("server", env)).command.slice(0, 5)).toEqual([
      at("jdk-17/bin/java"),
      "-Xmx2G",
      "-ea",
      "-Da=b",
      "-jar",
    ]);
  });
});

describe("what cannot run is refused before any download", () => {
  test.each([
    [{ ...OLD, edge: { VELOCITY_VERSION: "4.2.0" } }, "Velocity 4.2.0: install Java 25"],
    [{ ...OLD, edge: {} }, "the newest Velocity, which a group with no VELOCITY_VERSION gets"],
    [{ ...OLD, hub: { VERSION: "26.1" } }, "Paper 26.1: install Java 25"],
  ])("too old a Java (%#)", async (groups, what) => {
    rmSync(at("javas/jdk-25"), { recursive: true });
    await expect(up(groups)).rejects.toThrow(`Java 21 is too old for ${what}`);
    expect(service.requests).toEqual([]);
  });

  test("a proxy that is too old for its servers", async () => {
    await expect(up({ ...OLD, hub: { VERSION: "26.3" } })).rejects.toThrow(
      "Velocity 3.4.0 of edge is too old for hub: it speaks Minecraft up to 1.21.11, and not 26.3",
    );
    expect(service.requests).toEqual([]);
  });

  test("a named jar of Velocity that is too old, whatever the group says", async () => {
    vi.stubEnv("USHER_VELOCITY_JAR", put(at("v.jar"), jarOf("velocity", "3.4.0")));
    const groups = { edge: { VELOCITY_VERSION: "4.2.0" }, hub: { VERSION: "26.3" } };
    await expect(up(groups)).rejects.toThrow("set USHER_VELOCITY_JAR to a newer Velocity");
  });
});

test("a proxy that is too old for the newest Paper is refused once that is known", async () => {
  await expect(up({ ...OLD, hub: {} })).rejects.toThrow("and not 26.3");
});

test("a stored network with too old a proxy still starts, with a warning", async () => {
  const groups = { ...OLD, survival: { VERSION: "26.3" } };
  expect(await check("up", groups, groups)).toEqual([
    expect.stringContaining("too old for survival"),
  ]);
});

describe("an edit that has no effect is named", () => {
  test("a version, beside a named jar", async () => {
    vi.stubEnv("USHER_VELOCITY_JAR", put(at("v.jar"), jarOf("velocity", "3.4.0")));
    vi.stubEnv("USHER_PAPER_JAR", put(at("p.jar"), jarOf("paper")));
    const edited = { edge: { VELOCITY_VERSION: "3.5.1" }, hub: { VERSION: "1.21.11" } };
    expect(await check("plan", OLD, edited)).toEqual([
      "edge: VELOCITY_VERSION has no effect: it runs the jar that USHER_VELOCITY_JAR names, which is Velocity 3.4.0",
      "hub: VERSION has no effect: it runs the jar that USHER_PAPER_JAR names",
    ]);
    expect(await check("plan", edited, edited)).toEqual([]);
  });

  test("a version, in practice", async () => {
    expect(await up(OLD, "either")).toEqual([]);
    expect(await check("apply", OLD, { ...OLD, hub: { VERSION: "1.21.11" } }, "either")).toEqual([
      "hub: VERSION has no effect: it runs the practice server, since --practice downloads nothing",
    ]);
    expect(service.requests).toEqual([]);
  });

  test.each([
    [{ spec: { image: "other" } }, "the change to image has no effect on one machine"],
    [{ spec: { resources: { limits: { memory: "1Gi" } } } }, "the change to resources has no"],
    [{ spec: { mounts: [{ mountPath: "/a", secret: "a" }] } }, "mounts of a ConfigMap or a Secret"],
    [{ TYPE: "FABRIC" }, "TYPE has no effect on one machine; it runs Paper"],
    [{ MEMORY: "75%" }, "MEMORY has no effect on one machine; give a size"],
    [{ DIFFICULTY: "hard", PVP: "false" }, "DIFFICULTY, PVP have no effect"],
    [{ MODRINTH_PROJECTS: "luckperms" }, "jars go in plugins"],
  ])("%j", async (edit, words) => {
    expect(await check("plan", {}, { hub: edit }, "practice")).toEqual([
      expect.stringContaining(words),
    ]);
    expect(await check("plan", { hub: edit }, { hub: edit }, "practice")).toEqual([]);
  });

  test("but not one that a process is given", async () => {
    const spec = { mounts: [{ mountPath: "/data/maps", claim: "maps" }] };
    const hub = { TYPE: "paper", MEMORY: "2G", REVISION: "2", JVM_OPTS: "-ea", spec };
    expect(await check("plan", {}, { hub }, "practice")).toEqual([]);
  });
});

describe("a world", () => {
  const on = (VERSION?: string) => ({ ...OLD, survival: VERSION ? { VERSION } : {} });
  const save = () => put(at("worlds/survival-0/world/level.dat"), levelOf("1.21.4"));

  test("is not given to an older game", async () => {
    save();
    await expect(check("plan", OLD, on("1.20.4"))).rejects.toThrow(
      "world survival-0 is at Minecraft 1.21.4, and the older 1.20.4 would damage it",
    );
  });

  test("is found under its level-name, and by level.dat_old if level.dat is damaged", async () => {
    put(at("worlds/survival-0/server.properties"), "level-name=My Map\r\n");
    put(at("worlds/survival-0/My Map/level.dat"), "cut short");
    put(at("worlds/survival-0/My Map/level.dat_old"), levelOf("1.21.4"));
    await expect(up(on("1.20.4"))).rejects.toThrow("is at Minecraft 1.21.4");
  });

  test("is not given to an older jar that is named", async () => {
    save();
    vi.stubEnv("USHER_PAPER_JAR", put(at("p.jar"), jarOf("paper", "1.20.4")));
    await expect(up(on())).rejects.toThrow("set USHER_PAPER_JAR to 1.21.4 or newer");
  });

  test("is said to be upgraded for good, by the edit that does it", async () => {
    save();
    expect(await check("apply", on("1.21.4"), on("1.21.11"))).toEqual([
      expect.stringMatching(/upgrades survival-0 from 1\.21\.4\. That cannot be undone/),
    ]);
    expect(await check("apply", on("1.21.11"), on("1.21.11"))).toEqual([]);
  });

  test("that is unpinned gets the jar of its own version, and no other", async () => {
    save();
    expect(await up(on())).toEqual([]);
    expect(cached()).toEqual(["paper-1.21.4.jar", "velocity-3.4.0.jar"]);
  });

  test("whose jar cannot be had does not keep a stored network from starting", async () => {
    await up(OLD);
    put(at("worlds/survival-0/world/level.dat"), levelOf("1.21.5"));
    expect(await check("up", on(), on())).toEqual([
      expect.stringContaining("survival: its worlds of Minecraft 1.21.5 cannot start"),
    ]);
  });
});
