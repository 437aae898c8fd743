import { existsSync, mkdtempSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as toml from "smol-toml";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import * as yaml from "yaml";
import { CURRENT } from "../../model/versions.ts";
import {
  type Files,
  levelDat,
  OLD_NETWORK,
  paperJar,
  PLAYER,
  readFiles,
  VELOCITY_TOML,
  velocityJar,
  writeFiles,
} from "../../test/support/old-network.ts";
import { checkManifest } from "../manifest/check.ts";
import { manifestOf, outputFiles } from "./manifest.ts";
import { readNetwork } from "./network.ts";
import { checkOutput, writeOutput } from "./output.ts";

let root: string;
beforeEach(() => void (root = mkdtempSync(join(tmpdir(), "usher import-"))));
afterEach(() => rmSync(root, { recursive: true }));

const STOPPED = { whileRunning: false, signal: new AbortController().signal };

async function read(changes: Files = {}, { servers = ["lobby", "survival"], ephemeral = [] } = {}) {
  writeFiles(root, { ...OLD_NETWORK, ...changes });
  const folders = servers.map((name) => join(root, name));
  return readNetwork(join(root, "proxy"), folders, ephemeral);
}

async function imported(...args: Parameters<typeof read>) {
  const network = await read(...args);
  const manifest = manifestOf(network);
  checkManifest([{ file: "network.yaml", text: manifest }]);
  await writeOutput(join(root, "out"), outputFiles(network, manifest), STOPPED);
  const documents = yaml.parseAllDocuments(manifest).map((document) => document.toJS());
  const overlay = documents.find(({ kind }) => kind === "ConfigMap")?.data["velocity.toml"];
  return {
    manifest,
    specs: Object.fromEntries(documents.map(({ metadata, spec }) => [metadata.name, spec])),
    overlay: toml.parse(overlay ?? ""),
    files: readFiles(join(root, "out")),
    notes: network.notes.map(({ kind, subject, text }) => `${kind} ${subject}: ${text}`).join("\n"),
  };
}

function edited(from: string | RegExp, to: string): Files {
  return { "proxy/velocity.toml": VELOCITY_TOML.replace(from, to) };
}

function listing(servers: string): Files {
  return edited(/\[servers\][^]*/, `[servers]\n${servers}\n`);
}

describe("the proxy's settings", () => {
  test("become fields, and an overlay of what differs from Velocity's defaults", async () => {
    const { specs, overlay } = await imported();
    expect(specs.main).toEqual({ acceptEula: true });
    expect(specs.proxy).toMatchObject({
      config: { onlineMode: true, motd: "<green>Oak & Iron", playerLimit: 120 },
      expose: { port: 25577 },
      routing: { fallbackGroups: ["lobby", "survival-1"] },
      update: { transfer: {} },
    });
    expect(specs.lobby).toMatchObject({ type: "Persistent", replicas: 1, maxPlayers: 50 });
    expect(specs["survival-1"].routing).toEqual({
      hostnames: ["smp.example.net"],
      aliases: ["Survival_1"],
    });
    expect(overlay).toEqual({ advanced: { "login-ratelimit": 0 } });
  });

  test.each(["", '"1.0"', '"2.0"', '"2.5"'])(
    "are brought up to date from config-version %s",
    async (version) => {
      const old = VELOCITY_TOML.replace(/.*/, version && `config-version = ${version}`);
      const { specs, overlay, notes } = await imported({
        "proxy/velocity.toml": old.replace("<green>", "&a"),
      });
      expect(specs.proxy.config.motd).toBe("<green>Oak & Iron");
      expect(overlay).not.toHaveProperty("config-version");
      expect(notes).toContain("is brought up to date");
    },
  );

  test("keep a config-version that is newer than Usher's, with its settings", async () => {
    const newer = `${VELOCITY_TOML.replace("2.7", "2.8")}[packet-limiter]\ninterval = 9\n`;
    const { overlay } = await imported({ "proxy/velocity.toml": newer });
    expect(overlay).toMatchObject({ "config-version": "2.8", "packet-limiter": { interval: 9 } });
  });

  test("are read as Windows saves them", async () => {
    const { specs } = await imported({
      "proxy/velocity.toml": `\uFEFF${VELOCITY_TOML.replaceAll("\n", "\r\n")}`,
      "lobby/server.properties": "\uFEFFserver-port = 30066 \r\nmax-players: 50\r\n",
      "lobby/eula.txt": "#By changing this\r\neula=TRUE\r\n",
    });
    expect(specs).toMatchObject({ main: { acceptEula: true }, lobby: { maxPlayers: 50 } });
  });

  test("are named where they cannot be carried", async () => {
    const extra = "haproxy-protocol = true\n[query]\nenabled = true\n";
    const hosts = '"a.example.net" = ["lobby", "Survival_1"]\n"b.example.net" = "pvp"\n';
    const text = VELOCITY_TOML.replace("try = [", 'pvp = "10.0.0.9:30068"\ntry = ["pvp", ').replace(
      "[advanced]",
      `${hosts}[advanced]`,
    );
    const { notes, specs } = await imported({ "proxy/velocity.toml": text + extra });
    expect(specs.lobby.routing.hostnames).toEqual(["a.example.net"]);
    for (const lost of [
      "haproxy-protocol",
      "[query]",
      "pvp (10.0.0.9:30068)",
      "pvp in try",
      "all but lobby",
      "the forced host b.example.net",
    ])
      expect(notes).toContain(`left proxy: ${lost}`);
  });

  test("send players to the first server when try is empty", async () => {
    const { specs, notes } = await imported(edited(/try = .*/, "try = []"));
    expect(specs.proxy.routing.fallbackGroups).toEqual(["lobby"]);
    expect(notes).toContain("check lobby: it is the only fallback");
  });
});

test("the EULA is not accepted for an admin who has not accepted it", async () => {
  const { specs } = await imported({ "lobby/eula.txt": "#eula=true\neula=false\n" });
  expect(specs.main.acceptEula).toBe(false);
});

describe("forwarding", () => {
  test("that was legacy is turned off in the servers", async () => {
    const { files, notes } = await imported({
      ...edited('"modern"', '"BUNGEEGUARD"'),
      "lobby/spigot.yml":
        "settings:\r\n  # Ours.\r\n  bungeecord: true\rseed: 9007199254740993\r\n",
      "lobby/plugins/BungeeGuard.jar": "a jar",
    });
    expect(files["templates/lobby/spigot.yml"]).toBe(
      "settings:\n  # Ours.\n  bungeecord: false\nseed: 9007199254740993\n",
    );
    expect(files).not.toHaveProperty(["templates/lobby/plugins/BungeeGuard.jar"]);
    expect(notes).toContain("forwarding was bungeeguard, and is modern");
  });

  test("that was off changes players' UUIDs, and the admin is told", async () => {
    expect((await imported(edited('"modern"', '"NONE"'))).notes).toMatch(
      /check proxy: .*offline UUIDs/,
    );
  });

  test("is set up in the paper.yml of a Paper from before 1.19", async () => {
    const paper = "settings:\n  velocity-support:\n    enabled: false\n    secret: ''\n";
    const { files } = await imported({ "lobby/paper.yml": paper });
    expect(yaml.parse(files["templates/lobby/paper.yml"]).settings["velocity-support"]).toEqual({
      enabled: true,
      "online-mode": true,
      secret: "${CFG_FORWARDING_SECRET}",
    });
  });
});

test("no secret is in the manifest or the report, and only its owner can read a copy", async () => {
  const { manifest, notes, files } = await imported({
    "proxy/velocity.toml": `forwarding-secret = "s3cr3t"\n${VELOCITY_TOML}[redis]\nurl = "redis://:s3cr3t@db"\npassword = 424242\n`,
    "proxy/plugins/ranks/config.yml": "data:\n  password: 's3cr3t'\n",
    "proxy/start.sh": "java -Ddb.password=s3cr3t -jar velocity.jar\n",
    "survival/plugins/Warps/config.yml": "password: ''\ndelay: 3\n",
    "survival/server.properties": "server-port=30067\nrcon.password=s3cr3t\n",
  });
  expect(manifest + notes).not.toMatch(/s3cr3t|424242/);
  expect(Object.values(files).join("")).not.toContain("old-forwarding-secret");
  expect(notes.match(/.*may hold passwords/g)).toEqual([
    "check proxy: plugins/ranks/config.yml in its template may hold passwords",
  ]);
  for (const path of Object.keys(files))
    expect(statSync(join(root, "out", path)).mode & 0o077).toBe(0);
});

describe("matching", () => {
  const worldOf = (files, group) => files[`data/${group}/server.properties`];

  test("goes by port, whatever the folders are called", async () => {
    const { files } = await imported(
      listing('lobby = "localhost:30067"\nsurvival = "[::1]:30066"'),
    );
    expect(worldOf(files, "lobby")).toContain("level-name=smp");
    expect(worldOf(files, "survival")).toContain("max-players=50");
  });

  test("takes the port from a start script that sets it", async () => {
    const { files } = await imported({
      "lobby/server.properties": "motd=from the script\n",
      "lobby/run.bat":
        "rem java -jar old.jar --port 1\r\njava -jar paper.jar --port 30066 nogui\r\n",
    });
    expect(worldOf(files, "lobby")).toBe("motd=from the script\n");
  });

  test("goes by name among containers that share a port", async () => {
    const { files } = await imported({
      ...listing('smp = "survival:25565"\nlobby = "mc-1"'),
      "lobby/server.properties": "motd=lobby\n",
      "survival/server.properties": "motd=survival\n",
    });
    expect([worldOf(files, "lobby"), worldOf(files, "smp")]).toEqual([
      "motd=lobby\n",
      "motd=survival\n",
    ]);
  });

  test("prefers this machine's entry to another machine's on the same port", async () => {
    const { specs, notes } = await imported(
      listing('far = "10.0.0.9:30066"\nnear = "127.0.0.1:30066"'),
    );
    expect(specs.proxy.routing.fallbackGroups).toEqual(["near"]);
    expect(notes).toMatch(/left .*survival: the whole folder/);
  });

  test("makes one group of two names for one address", async () => {
    const { specs } = await imported(listing('lobby = "127.0.0.1:30066"\nhub = "localhost:30066"'));
    expect(specs.lobby.routing.aliases).toEqual(["hub"]);
    expect(specs).not.toHaveProperty("hub");
  });

  test("leaves out a server with mods", async () => {
    const { specs, notes } = await imported({ "survival/mods/create.jar": "a mod" });
    expect(specs).not.toHaveProperty("survival-1");
    expect(notes).toContain("left Survival_1: the whole server: it has mods");
  });

  test.each([
    ["Sky_Wars", "sky-wars", "sky-wars-2", "sky-wars"],
    ["1v1", "Café", "server-1v1", "cafe"],
    ["大厅", "生存", "server", "server-2"],
    ["proxy", "no", "proxy", "no"],
    ["x".repeat(50), "x".repeat(51), "x".repeat(36), `${"x".repeat(36)}-2`],
  ])("names %s and %s apart, and keeps the old names", async (first, second, ...groups) => {
    const { specs } = await imported(
      listing(`"${first}" = "localhost:30066"\n"${second}" = "localhost:30067"`),
    );
    expect(
      groups.map((group) => [specs[group].maxPlayers, specs[group].routing?.aliases[0] ?? group]),
    ).toEqual([
      [50, first],
      [20, second],
    ]);
  });
});

describe("versions", () => {
  const envOf = ({ env = [] }) => Object.fromEntries(env.map(({ name, value }) => [name, value]));

  test("come from the jar that the start script names, with its heap", async () => {
    const { specs } = await imported({
      "proxy/start.sh": "#!/bin/sh\n# java -Xmx8G -jar old.jar\njava -Xmx512m -jar velocity.jar\n",
      "proxy/old.jar": velocityJar("3.1.1"),
    });
    expect(envOf(specs.proxy)).toEqual({ VELOCITY_VERSION: "3.4.0-SNAPSHOT", MEMORY: "512M" });
    expect(envOf(specs.lobby)).toEqual({ VERSION: "1.21.4" });
    expect(envOf(specs["survival-1"])).toEqual({ VERSION: "1.21.1" });
  });

  test("follow Paper's own record, and are never older than the level", async () => {
    const { specs } = await imported({
      "lobby/version_history.json":
        '{"oldVersion":"git-Paper-1 (MC: 1.20.1)","currentVersion":"1.21.8-60-abc (MC: 1.21.8)"}',
      "survival/paper.jar": paperJar("1.20.4"),
    });
    expect([specs.lobby, specs["survival-1"]].map(envOf)).toEqual([
      { VERSION: "1.21.8" },
      { VERSION: "1.21.1" },
    ]);
  });

  test.each([
    ["Usher's plugin", { "proxy/velocity.jar": velocityJar("3.1.2-SNAPSHOT") }],
    ["Minecraft 26.1", { "survival/smp/level.dat": levelDat("26.1") }],
  ])("raise a Velocity that is too old for %s", async (reason, changes) => {
    const { specs, notes } = await imported(changes);
    expect(envOf(specs.proxy).VELOCITY_VERSION).toBe(CURRENT.proxy);
    expect(notes).toContain(`is too old for ${reason}`);
  });

  test("keep a Velocity that reaches a newer server through ViaBackwards", async () => {
    const { specs, manifest } = await imported({
      "survival/smp/level.dat": levelDat("26.1"),
      "survival/plugins/ViaBackwards-5.2.jar": "a jar",
    });
    expect(envOf(specs.proxy).VELOCITY_VERSION).toBe("3.4.0-SNAPSHOT");
    expect(manifest).toContain('usher.cloud/older-clients: "true"');
  });

  test("are not guessed", async () => {
    const { specs, notes } = await imported({
      "proxy/velocity.jar": undefined,
      "survival/smp/level.dat": "cut",
    });
    expect([specs.proxy, specs["survival-1"]].map(envOf)).toEqual([{}, {}]);
    expect(notes).toContain("smp/level.dat cannot be read");
  });
});

describe("files", () => {
  test("are a template only if they are plugins or settings", async () => {
    const { files, notes } = await imported({
      "proxy/logs/latest.log": "",
      "proxy/plugins/ranks/ranks.trace.db": "",
      "survival/ops.json": "[]",
      "survival/smp/session.lock": "",
      "survival/libraries/a/b.jar": "",
    });
    expect(Object.keys(files).filter((path) => !path.includes("/lobby/"))).toEqual([
      ".gitignore",
      "data/proxy/plugins/ranks/ranks.mv.db",
      "data/survival-1/ops.json",
      "data/survival-1/plugins/Warps/warps/mine.yml",
      "data/survival-1/server.properties",
      "data/survival-1/smp/level.dat",
      `data/survival-1/smp/playerdata/${PLAYER}.dat`,
      "data/survival-1/smp/region/r.0.0.mca",
      "network.yaml",
      "templates/proxy/plugins/Ranks.jar",
      "templates/proxy/plugins/ranks/config.yml",
      "templates/survival-1/config/paper-global.yml",
      "templates/survival-1/plugins/Warps.jar",
      "templates/survival-1/plugins/Warps/config.yml",
    ]);
    expect(notes).toContain("left proxy: logs/, velocity.jar");
  });

  test("of an Ephemeral server are its map and plugins, with no database or inventory", async () => {
    const changes = {
      "lobby/server.properties": "server-port=30066\nenable-rcon=true\nrcon.password=s3cr3t\n",
      "lobby/whitelist.json": `[{"uuid":"${PLAYER}"}]`,
      [`lobby/world/playerdata/${PLAYER}.dat`]: "an inventory",
      "lobby/plugins/Parkour/courses.yml": "a course",
      "lobby/plugins/Parkour/times": "SQLite format 3\0",
      "lobby/plugins/Parkour/times-wal": "",
    };
    const { specs, files, notes } = await imported(changes, { ephemeral: ["LOBBY"] });
    expect(specs.lobby).toMatchObject({
      type: "Ephemeral",
      templates: [{ path: "templates/lobby" }],
    });
    expect(Object.keys(files).filter((path) => path.includes("/lobby/"))).toEqual(
      [
        "plugins/Parkour/courses.yml",
        "server.properties",
        "whitelist.json",
        "world/level.dat",
        "world/region/r.0.0.mca",
      ].map((path) => `templates/lobby/${path}`),
    );
    expect(files["templates/lobby/server.properties"]).toBe(
      "server-port=30066\nenable-rcon=false\nrcon.password=\n",
    );
    expect(notes).toMatch(/left lobby: .* plugins\/Parkour\/times, world\/playerdata\/,/);
    expect(notes).toContain("check lobby: every start takes whitelist.json from the template");
  });

  test("behind a link are copied, and a link that leads nowhere or in a circle is named", async () => {
    writeFiles(root, { ...OLD_NETWORK, "disk/nether/level.dat": "lava" });
    symlinkSync("../disk/nether", join(root, "survival/smp_nether"));
    symlinkSync("gone", join(root, "survival/broken"));
    symlinkSync("..", join(root, "survival/plugins/up"));
    const { files, notes } = await imported();
    expect(files["data/survival-1/smp_nether/level.dat"]).toBe("lava");
    expect(notes).toContain("left survival-1: broken, plugins/up:");
  });

  test("of servers inside the proxy's folder are not the proxy's", async () => {
    const changes = {
      "proxy/servers/hub/server.properties": "server-port=30066\n",
      "proxy/servers/old/server.properties": "",
    };
    const { files, notes } = await imported(changes, { servers: ["proxy/servers/hub", "proxy"] });
    expect(Object.keys(files).filter((path) => path.endsWith(".properties"))).toEqual([
      "data/lobby/server.properties",
    ]);
    expect(notes).toContain("left proxy: servers/old/");
  });

  test("give each proxy's Geyser a port of its own", async () => {
    const { specs, files } = await imported({
      "proxy/plugins/Geyser-Velocity.jar": "a jar",
      "proxy/plugins/Geyser-Velocity/config.yml":
        "bedrock:\n  port: 19133\n  broadcast-port: 0\nremote:\n  use-proxy-protocol: false\n",
    });
    expect(specs.proxy.expose.extraPorts).toEqual([
      { name: "bedrock", port: 19133, protocol: "UDP" },
    ]);
    expect(files["templates/proxy/plugins/Geyser-Velocity/config.yml"]).toBe(
      "bedrock:\n  port: ${CFG_PORT_BEDROCK}\n  broadcast-port: 19133\nremote:\n  use-proxy-protocol: true\n",
    );
  });
});

test.each([
  [{ "proxy/velocity.toml": undefined }, "holds no velocity.toml"],
  [edited("online-mode = true", "online-mode = yes"), "velocity.toml: line 5: "],
  [edited("127.0.0.1:30066", "127.0.0.1:port"), "servers.lobby: must be a host and a port"],
  [listing('pvp = "localhost:1"'), "no server can be imported"],
  [{ "lobby/server.properties": undefined }, "lobby holds no server.properties"],
  [
    { "lobby/server.properties": "server-port=3OO66" },
    'server-port must be a whole number up to 65535, not "3OO66"',
  ],
  [{ "lobby/server.properties": "level-name=../maps/hub" }, "keeps its worlds outside its folder"],
  [{ "lobby/bukkit.yml": "settings:\n  world-container: '/srv/worlds'\n" }, "in /srv/worlds;"],
  [
    { ...listing('hub = "localhost:30067"'), "lobby/server.properties": "server-port=30067" },
    "port 30067 does not tell which",
  ],
])("bad input %# is refused with its cause", async (changes, cause) => {
  await expect(read(changes)).rejects.toMatchObject({
    code: "BadRequest",
    message: expect.stringContaining(cause),
  });
});

describe("the new folder", () => {
  test("may not be inside the old network, even through a link", async () => {
    const { sources } = await read();
    symlinkSync("lobby/world", join(root, "link"));
    expect(() => checkOutput(join(root, "link/new"), sources)).toThrow(
      "nothing is written to the old network",
    );
  });

  test("is not left half written when a file changes during the copy", async () => {
    const files = outputFiles(await read(), "");
    writeFileSync(join(root, "survival/smp/region/r.0.0.mca"), "a larger castle");
    await expect(writeOutput(join(root, "new/out"), files, STOPPED)).rejects.toThrow(
      "r.0.0.mca changed while it was copied",
    );
    expect(existsSync(join(root, "new"))).toBe(false);
  });
});
