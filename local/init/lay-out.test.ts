// What each start writes into a working directory on one machine, and what it leaves alone.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as yaml from "yaml";
import { renderServerConfig } from "../../operator/render/config.ts";
import { type Files, readFiles, writeFiles } from "../../test/support/old-network.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { configMap, serverGroup } from "../../test/support/stored.ts";
import { readFolder } from "../content/folder.ts";
import { checksumOf, ContentStore } from "../content/store.ts";
import { layOutPod } from "../runner/pod-files.ts";
import { blankSecret } from "./blank-secret.ts";
import { fillOnce } from "./lay-out.ts";
import { layerOf } from "./layers.ts";

const PAPER = "config/paper-global.yml";
const SECRET = "s3cr3t-Value";

interface Start {
  templates?: Files[];
  into?: string;
  overlay?: Record<string, string>;
  files?: Record<string, string>;
  env?: Record<string, string>;
}

class World {
  readonly directory: string;
  readonly store = new ContentStore(scratchFolder());

  constructor(files: Files = {}) {
    this.directory = scratchFolder(files);
  }

  /** Returns the files that it then has. */
  async start({ templates = [], into, overlay = {}, files = {}, env }: Start = {}) {
    const supplies = {
      templates: await Promise.all(templates.map(async (t) => ({ ...(await this.add(t)), into }))),
      files: Object.keys(files).map((path) => ({ path, configMap: "files", key: "key" })),
      plugins: [],
    };
    const group = serverGroup({ maxPlayers: 20, configOverlay: { name: "tuning" } });
    const overlays = new Map([["tuning", configMap("tuning", overlay)]]);
    await layOutPod({
      pod: { metadata: { annotations: { "usher.cloud/no-console": "a test" } } },
      rconPort: 40_001,
      role: "server",
      directory: this.directory,
      store: this.store,
      env: { CFG_FORWARDING_SECRET: SECRET, ...env },
      address: { host: "127.0.0.1", port: 40_000 },
      config: {
        ...renderServerConfig(group, overlays, true),
        "supplies.json": JSON.stringify(supplies),
      },
      read: async ({ path }) => Buffer.from(files[path]),
      reserved: [],
      agentJar: undefined,
      pluginsDir: undefined,
      proxyProtocol: true,
    });
    return readFiles(this.directory);
  }

  add(files: Files) {
    return this.store.exclusively(async () => {
      const { tree } = await readFolder(scratchFolder(files), this.store);
      const sha256 = checksumOf(JSON.stringify(tree));
      await this.store.addTree(sha256, tree);
      return { path: "template", sha256 };
    });
  }

  /** Undefined removes a file. */
  edit(files: Files): void {
    for (const path of Object.keys(files)) rmSync(join(this.directory, path), { force: true });
    writeFiles(this.directory, files);
  }
}

describe("a template", () => {
  const [gone, same] = [undefined, Symbol("same")];
  const SQLITE = "SQLite format 3\0";
  const UUID = "plugins/Homes/069a79f4-44e9-4726-a5be-fca90e38aaf5.yml";
  test.each<[string, string, string | symbol | undefined, string | undefined, string | undefined]>([
    // The file, what the first template has, what is done to it, what the next has, and the outcome.
    ["a.yml", "1", same, "2", "2"],
    ["a.yml", "1", "edited", "1", "edited"],
    ["a.yml", "1", "edited", "2", "2"],
    ["a.yml", "1", gone, "1", "1"],
    ["a.yml", "1", same, gone, gone],
    ["a.yml", "1", "edited", gone, "edited"],
    ["a.yml", "${CFG_A}", "edited", "${CFG_A}", "value"],
    ["a.yml", "${CFG_A}", same, gone, gone],
    ["a.yml", "${CFG_A}", same, "${CFG_UNSET}", "${CFG_UNSET}"],
    ["a.jar", "1", same, "${CFG_A}", "${CFG_A}"],
    ["bank.db", "1", same, "2", "2"],
    ["bank.db", "1", "written", "2", "written"],
    ["bank.db", "1", "written", gone, "written"],
    ["bank.bin", "1", SQLITE, "2", SQLITE],
    ["ops.json", "1", "written", "2", "written"],
    [UUID, "1", "written", "2", "written"],
    ["world/region/r.0.0.mca", "1", same, "2", "1"],
    ["world/region/r.0.0.mca", "1", gone, "2", gone],
    ["world/region/r.0.0.mca", "1", same, gone, "1"],
    ["world/datapacks/a.zip", "1", same, "2", "2"],
    ["world/serverconfig/a.toml", "1", same, "2", "2"],
    ["world/paper-world.yml", "1", same, "2", "2"],
    ["velocity.toml", "1", same, "2", gone],
    [".token", "1", same, "2", gone],
  ])("%s: %j, then %s, then %j, leaves %j", async (path, first, done, next, outcome) => {
    const world = new World();
    const start = (content?: string) =>
      world.start({
        templates: [{ "world/level.dat": "level", [path]: content }],
        env: { CFG_A: "value" },
      });
    await start(first);
    if (typeof done !== "symbol") world.edit({ [path]: done });
    expect((await start(next))[path]).toBe(outcome);
  });

  test("leaves a world that was there first, and adds one that was not", async () => {
    const mine = { "smp/level.dat": "mine", "plugins/Bank/bank.mv.db": "mine" };
    const template = {
      "smp/level.dat": "theirs",
      "smp/region/r.0.0.mca": "theirs",
      "plugins/Bank/bank.mv.db": "theirs",
      "arena/level.dat": "new",
    };
    const files = await new World(mine).start({ templates: [template] });
    expect(files).toMatchObject({ ...mine, "arena/level.dat": "new" });
    expect(files["smp/region/r.0.0.mca"]).toBeUndefined();
  });

  test.each([
    ["was never opened", {}, { "a.db": "2" }],
    ["has commits in its journal", { "a.db-wal": "more" }, { "a.db": "1", "a.db-wal": "more" }],
    ["was written", { "a.db": "more" }, { "a.db": "more", "a.db-wal": "1" }],
  ])("changes a database and its journal together, if it %s", async (_, done, outcome) => {
    const world = new World();
    await world.start({ templates: [{ "a.db": "1", "a.db-wal": "1" }] });
    world.edit(done);
    const files = Object.entries(await world.start({ templates: [{ "a.db": "2" }] }));
    expect(Object.fromEntries(files.filter(([path]) => path.startsWith("a.db")))).toEqual(outcome);
  });

  test("lies under later templates and files, and comes back when they go", async () => {
    const world = new World();
    const base = { a: "base", b: "base" };
    const over = { templates: [base, { a: "later" }], files: { "plugins/b": "file" } };
    expect(await world.start({ ...over, into: "plugins" })).toMatchObject({
      "plugins/a": "later",
      "plugins/b": "file",
    });
    expect(await world.start({ templates: [base], into: "plugins" })).toMatchObject({
      "plugins/a": "base",
      "plugins/b": "base",
    });
  });

  test("may turn a folder into a file and back, and puts aside what was written there", async () => {
    const world = new World();
    const aside = () =>
      Object.entries(readFiles(world.directory)).filter(([p]) => /before/.test(p));
    await world.start({ templates: [{ "lang/en/a": "1" }] });
    expect(await world.start({ templates: [{ lang: "2" }] })).toMatchObject({ lang: "2" });
    expect(aside()).toEqual([]);
    world.edit({ lang: "edited" });
    expect(await world.start({ templates: [{ "lang/a": "3" }] })).toMatchObject({ "lang/a": "3" });
    expect(aside()).toEqual([[expect.stringMatching(/^lang\.before-template-/), "edited"]]);
    await expect(world.start({ templates: [{ a: "" }, { "a/b": "" }] })).rejects.toThrow(
      "a is both a file and a folder",
    );
  });
});

describe("first content", () => {
  const fill = async (world: World, files: Files) => {
    const content = await world.add(files);
    await fillOnce(world.directory, () => layerOf(content, "first", world.store));
    return readFiles(world.directory);
  };
  /** Leaves `a` copied, and `b` not. */
  const cutShort = async (world: World) => {
    const content = await world.add({ a: "1", b: "lost" });
    rmSync(world.store.fileOf(checksumOf("lost")));
    const filling = fillOnce(world.directory, () => layerOf(content, "first", world.store));
    await expect(filling).rejects.toThrow("ENOENT");
  };

  test("is copied once and as it is, and never over Usher's marks", async () => {
    const world = new World({ ".token": "own" });
    const outcome = { ".token": "own", "a.yml": "${CFG_A}" };
    expect(await fill(world, { ".token": "theirs", "a.yml": "${CFG_A}" })).toEqual(outcome);
    await fillOnce(world.directory, () => Promise.reject(new Error("the source is gone")));
    expect(await fill(world, { b: "" })).toEqual(outcome);
  });

  test("that was never taken in says so", async () => {
    await expect(layerOf({ path: "seed" }, "first", new World().store)).rejects.toThrow(
      "first content seed: the state directory has no copy of it",
    );
  });

  test("that was cut short is completed", async () => {
    const world = new World();
    await cutShort(world);
    expect(await fill(world, { a: "1", b: "2" })).toEqual({ a: "1", b: "2" });
  });

  test("that was cut short is given up once a server has started there", async () => {
    const world = new World();
    await cutShort(world);
    await world.start();
    world.edit({ a: "played" });
    expect(await fill(world, { a: "1" })).toMatchObject({ a: "played" });
  });
});

describe("server.properties", () => {
  const OWN = [
    "#A comment",
    "white-list=true",
    "level-name=smp",
    "level-seed=-4172144997902289642",
    "difficulty = hard",
  ];
  const USHERS = [
    "max-players=20",
    "online-mode=false",
    "enforce-secure-profile=false",
    "enable-status=true",
    "server-ip=127.0.0.1",
    "enable-rcon=false",
  ];
  const linesOf = (files: Record<string, string>) => files["server.properties"].split("\n");

  test.each([
    ["LF", "", "\n", "motd=Hello"],
    ["CRLF", "", "\r\n", "motd=two \\\r\n  lines"],
    ["a byte order mark and UTF-8", "\xEF\xBB\xBF", "\n", "motd=Gr\xC3\xBC\xC3\x9Fe"],
    ["Latin-1", "", "\n", "motd=\xA7aGr\xFC\xDFe \\u00A7b"],
  ])("with %s keeps every line that is not Usher's", async (_, mark, end, motd) => {
    const text = mark + ["server-port=25565", ...OWN, motd].join(end);
    const world = new World({ "server.properties": Buffer.from(text, "latin1") });
    const expected = ["server-port=40000", ...OWN, motd, ...USHERS, ""].join(end);
    for (let start = 0; start < 2; start++)
      expect((await world.start())["server.properties"]).toBe(expected);
  });

  test.each<[string, string | undefined, Start, string]>([
    ["nothing names it", undefined, {}, "false"],
    ["the last line ends in a backslash", "motd=a\\", {}, "false"],
    [
      "a template names it",
      "",
      { templates: [{ "server.properties": "white-list=true" }] },
      "true",
    ],
    [
      "the overlay names it",
      "white-list=false",
      { overlay: { "server.properties": "white-list=true" } },
      "true",
    ],
  ])("has the right white-list where %s", async (_, own, start, value) => {
    const files = await new World({ "server.properties": own }).start(start);
    expect(files["server.properties"]).toMatch(new RegExp(`(^|[^\\\\]\\n)white-list=${value}\\n`));
  });

  test("gets back its own value when the overlay drops a key", async () => {
    const world = new World({ "server.properties": "difficulty=hard\n" });
    const before = await world.start();
    const overlay = { "server.properties": "difficulty=easy\nmotd=世界 ${CFG_A}\nodd\\ key=1" };
    await world.start({ overlay, env: { CFG_A: "one" } });
    expect(linesOf(await world.start({ overlay, env: { CFG_A: "two" } }))).toEqual(
      expect.arrayContaining(["difficulty=easy", "motd=\\u4e16\\u754c two", "odd\\ key=1"]),
    );
    expect(linesOf(await world.start())).toEqual(linesOf(before));
  });

  test("takes a changed template key by key, and its placeholders at each start", async () => {
    const world = new World({ "server.properties": "level-seed=7\npvp=true\n" });
    const templates = [{ "server.properties": "pvp=false\nmotd=${CFG_A}\nonline-mode=true" }];
    await world.start({ templates, env: { CFG_A: "one" } });
    expect(linesOf(await world.start({ templates, env: { CFG_A: "two" } }))).toEqual(
      expect.arrayContaining(["level-seed=7", "pvp=false", "motd=two", "online-mode=false"]),
    );
  });
});

describe("paper-global.yml", () => {
  const velocity = { enabled: true, "online-mode": true, secret: SECRET };
  const own = "# Mine\n_version: 29\nmisc:\n  level: 1.0 # kept\n  on: off\n";

  test.each([
    ["no proxies", own],
    ["CRLF and a byte order mark", `\uFEFF${own.replaceAll("\n", "\r\n")}`],
    ["an empty section", `${own}proxies:\n`],
    ["a section twice", `${own}${"proxies:\n  velocity:\n    enabled: false\n".repeat(2)}`],
  ])("with %s keeps what is not Usher's", async (_, text) => {
    const written = (await new World({ [PAPER]: text }).start())[PAPER];
    expect(written).toContain(own);
    expect(yaml.parse(written).proxies).toEqual({ velocity });
  });

  test.each(["0123", "it's", "ends in a line\n", "$& #"])("takes the secret %j", async (secret) => {
    const world = new World();
    await world.start({ env: { CFG_FORWARDING_SECRET: secret } });
    const files = await world.start({ env: { CFG_FORWARDING_SECRET: secret } });
    expect(yaml.parse(files[PAPER]).proxies.velocity.secret).toBe(secret);
  });

  test("that cannot be read stops the start, and stays as it is", async () => {
    const world = new World({ [PAPER]: "a: [" });
    await expect(world.start()).rejects.toThrow(`${PAPER} cannot be read`);
    expect(readFiles(world.directory)[PAPER]).toBe("a: [");
  });
});

test("the secret is blanked in all that Usher ever wrote, and in nothing else", async () => {
  const world = new World({ "plugins/Chat/log.txt": SECRET });
  const line = "key=${CFG_FORWARDING_SECRET};";
  await world.start({ files: { "dropped.txt": line } });
  await world.start({ templates: [{ "a.toml": line, "server.properties": line }] });
  const copy = scratchFolder(readFiles(world.directory));
  rmSync(join(copy, ".usher"), { recursive: true });
  await blankSecret(world.directory, copy, []);
  const files = readFiles(copy);
  const holders = Object.keys(files).filter((path) => files[path].includes(SECRET));
  expect(holders).toEqual(["plugins/Chat/log.txt"]);
  expect(files).toMatchObject({ "a.toml": "key=;", "dropped.txt": "key=;" });
  expect(yaml.parse(files[PAPER]).proxies.velocity).toMatchObject({ enabled: true, secret: "" });
});
