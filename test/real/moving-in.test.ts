// An admin's whole way in: a network that ran by hand is imported, started, rolled and restarted.
// The tests are its steps, in order, and each is judged by what mineflayer clients saw.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import type { Address } from "../../model/address.ts";
import { greetingPlugin, greetingsOf } from "./harness/greeting-plugin.ts";
import { jars } from "./harness/jars.ts";
import { LobbyMap } from "./harness/lobby-map.ts";
import { ManualNetwork } from "./harness/manual-network.ts";
import type { MineflayerPlayer } from "./harness/mineflayer-player.ts";
import { RealWorkspace } from "./harness/real-workspace.ts";

const MANIFEST = "new/network.yaml";
const UP = `up -f ${MANIFEST} --port 0`;
const HOUSE = { x: 3, y: 64, z: 3 };
const TOWER = { x: 700, y: 64, z: -700 };

const workspace = new RealWorkspace();
const old = join(workspace.path, "old");
const map = new LobbyMap(200);
let byHand: ManualNetwork;
let mapFiles: Record<string, string>;
let up, address: Address;
let inLobby: MineflayerPlayer[];
let builder: MineflayerPlayer;

/** Of each file below a folder, by its path there. */
function checksumsIn(folder: string): Record<string, string> {
  const checksumOf = (path: string) =>
    createHash("sha1")
      .update(readFileSync(join(folder, path)))
      .digest("hex");
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, checksumOf(path)]),
  );
}

function editGroup(name: string, field: string, value: unknown): void {
  const documents = parseAllDocuments(readFileSync(join(workspace.path, MANIFEST), "utf8"));
  const group = documents.find((document) => document.getIn(["metadata", "name"]) === name);
  group!.setIn(["spec", ...field.split(".")], value);
  workspace.write(MANIFEST, documents.join(""));
}

async function expectWholeMap(player: MineflayerPlayer): Promise<void> {
  for (const { position, block } of map.landmarks())
    expect(await player.lookAt(position)).toBe(block);
}

function rankOf(name: string, asker: MineflayerPlayer): Promise<string> {
  return asker.ask(`rank get ${name}`, /^\[Ranks]/);
}

beforeAll(async () => {
  byHand = await ManualNetwork.create(old, ["lobby", "survival"]);
  await map.write(byHand.pathOf("lobby/world"));
  byHand.write("lobby/plugins/welcome.jar", greetingPlugin("Hello"));
  byHand.write("proxy/plugins/ranks.jar", readFileSync(jars.ranks));

  await byHand.start();
  const founder = await workspace.join("Founder", byHand.address);
  await founder.ask("rank set Founder owner", /is now owner/);
  await founder.goTo("survival");
  await founder.place(HOUSE, "gold_block");
  await byHand.stop();
});

afterAll(async () => {
  await byHand?.stop();
  await workspace.remove();
});

test("import changes nothing in the old folders, and keeps their secret out", async () => {
  const before = checksumsIn(old);
  await workspace.succeed("import old/proxy old/lobby old/survival --out new --ephemeral lobby");
  expect(checksumsIn(old)).toEqual(before);
  expect(readFileSync(join(workspace.path, MANIFEST), "utf8")).not.toContain(
    readFileSync(byHand.pathOf("proxy/forwarding.secret"), "utf8"),
  );
  mapFiles = checksumsIn(byHand.pathOf("lobby/world/region"));
});

test("the imported network has its map, plugins, ranks and world, without the old folders", async () => {
  rmSync(old, { recursive: true });
  up = workspace.start(UP);
  address = await up.ready();

  inLobby = await Promise.all(["Ada", "Bo", "Cy"].map((name) => workspace.join(name, address)));
  builder = await workspace.join("Builder", address);
  await builder.until(() => greetingsOf(builder).includes("Hello"));
  await expectWholeMap(builder);
  expect(await rankOf("Founder", builder)).toBe("[Ranks] Founder is owner");
  await builder.goTo("survival");
  expect(await builder.lookAt(HOUSE)).toBe("gold_block");
});

test("a roll of the proxy and of a lobby plugin disconnects nobody, and loses nothing", async () => {
  const everyone = [...inLobby, builder];
  const [oldLobby, world] = builder.joined;
  await builder.place(HOUSE, "diamond_block");
  await builder.place(TOWER, "obsidian");
  await inLobby[0].ask("rank set Ada moderator", /is now moderator/);

  editGroup("proxy", "config.motd", "Run by Usher");
  workspace.write("new/templates/lobby/plugins/welcome.jar", greetingPlugin("Welcome back"));
  // By default both rolls would give these idle players minutes to move by themselves.
  editGroup("proxy", "update.transfer.forceAfterSeconds", 0);
  editGroup("lobby", "update.maxStaleSeconds", 1);
  await workspace.succeed(`apply -f ${MANIFEST}`);
  await workspace.succeed("rollout status proxy");
  await workspace.succeed("rollout status lobby");

  for (const player of everyone) await player.until(({ transfers }) => transfers[0]?.landedAtMs);
  for (const player of inLobby) {
    await player.until(() => player.server && greetingsOf(player).at(-1) === "Welcome back");
    expect(player.server).toMatch(/^lobby-/);
    expect(player.server).not.toBe(oldLobby);
  }
  expect(builder.joined).toEqual([oldLobby, world, world]);

  await expectWholeMap(inLobby[0]);
  await workspace.succeed(`save ${inLobby[0].server} world/region --to saved`);
  expect(checksumsIn(join(workspace.path, "saved/world/region"))).toEqual(mapFiles);
  expect(await rankOf("Founder", builder)).toBe("[Ranks] Founder is owner");
  expect(await rankOf("Ada", builder)).toBe("[Ranks] Ada is moderator");
  expect(await builder.lookAt(TOWER)).toBe("obsidian");
  expect(await builder.lookAt(HOUSE)).toBe("diamond_block");
  for (const player of everyone) {
    // Only a connection that still works is answered.
    await player.ask(`rank set ${player.name} veteran`, /is now veteran/);
    expect(player).toMatchObject({ disconnect: undefined, transfers: [expect.anything()] });
  }
});

test("a restart does not bring back the day of the import, nor need its data", async () => {
  for (const player of [...inLobby, builder]) player.quit();
  expect(await up.signal("SIGTERM")).toMatchObject({ code: 0 });
  rmSync(join(workspace.path, "new/data"), { recursive: true });

  const visitor = await workspace.join("Visitor", await workspace.start(UP).ready());
  await visitor.until(() => greetingsOf(visitor).includes("Welcome back"));
  await expectWholeMap(visitor);
  expect(await rankOf("Founder", visitor)).toBe("[Ranks] Founder is owner");
  expect(await rankOf("Ada", visitor)).toBe("[Ranks] Ada is veteran");
  await visitor.goTo("survival");
  expect(await visitor.lookAt(HOUSE)).toBe("diamond_block");
  expect(await visitor.lookAt(TOWER)).toBe("obsidian");
});
