import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { PracticePlayer } from "../../local/practice/player.ts";
import type { Address } from "../../model/address.ts";
import { until } from "../support/until.ts";
import { EDGE, HUB, manifest, NETWORK } from "./manifests.ts";
import { PATIENTLY, Run, Workspace } from "./workspace.ts";

const WORLD = `${HUB}  type: Persistent\n  storage: { size: 1Gi }\n  drain: { timeoutSeconds: 0 }\n`;
const COST = "no fallback can take the 1 player on hub-0, who would be disconnected";

const workspace = new Workspace();
const paperConfig = () =>
  readFileSync(join(workspace.stateDir, "worlds/hub-0/config/paper-global.yml"), "utf8");
let address: Address;

beforeAll(async () => {
  workspace.write("network.yaml", manifest(NETWORK, EDGE, WORLD));
  address = await workspace.start("up -f network.yaml --practice --port 0").ready();
});

afterAll(() => workspace.remove());

async function joinAs(name: string) {
  await expect.poll(() => workspace.get("worlds"), PATIENTLY).toMatchObject([{ state: "Ready" }]);
  await workspace.usher("rollout status hub");
  const player = await PracticePlayer.join({ ...address, name, localAddress: addressOf(name) });
  onTestFinished(() => player.quit());
  await expect.poll(() => workspace.get("players"), PATIENTLY).toMatchObject([{ name }]);
  return player;
}

/** Each has their own, or the login rate limit would refuse the next. */
const addressOf = (name: string) => `127.0.0.${name.length}`;

test("a script is refused a rotation, and its backup waits, while a player has nowhere to go", async () => {
  const alex = await joinAs("Alex");
  const [, secret] = /secret: '(.+)'/.exec(paperConfig())!;
  expect(await workspace.usher("secret rotate")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${COST}; give --yes to go ahead`),
  });

  const backup = workspace.start("maintain hub-0 -- cat config/paper-global.yml");
  await until("the backup to say why it waits", () => backup.stderr.includes(COST));
  expect(await workspace.get("servers")).toMatchObject([{ status: { phase: "Ready" } }]);
  expect(alex).toMatchObject({ server: "hub-0", disconnect: undefined, chat: [] });
  await alex.quit();

  const { code, stdout } = await backup.ended;
  expect([code, stdout.includes("velocity"), stdout.includes(secret)]).toEqual([0, true, false]);
  await expect.poll(paperConfig, PATIENTLY).toContain(secret);
});

test.skipIf(process.platform !== "linux" || !which.sync("script", { nothrow: true }))(
  "an admin at a terminal is asked, and a no changes nothing",
  async () => {
    const steve = await joinAs("Steve");
    const answering = async (answer: string) => {
      const usher = `'${process.execPath}' bin/usher.js --state-dir '${workspace.stateDir}'`;
      const line = `${usher} rollout restart hub`;
      const run = new Run(spawn("script", ["-qec", line, "/dev/null"], { env: workspace.env }));
      await run.prints(/Go ahead\? \[y\/N\]/);
      run.child.stdin.write(answer);
      return run.ended;
    };
    await workspace.usher("apply -f -", `${WORLD}  update: { maxStaleSeconds: 3600 }\n`);

    for (const no of ["\r", "\u0004"])
      expect(await answering(no)).toMatchObject({
        code: 1,
        stdout: expect.stringContaining("nothing was changed"),
      });
    expect(await answering("y\r")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("hub is restarting"),
    });
    await steve.quit();
    await workspace.usher("rollout status hub");
  },
);

test("with --yes a backup goes ahead, and the player reads what will happen", async () => {
  const notch = await joinAs("Herobrine");
  expect(await workspace.usher("maintain hub-0 --yes -- true")).toMatchObject({ code: 0 });
  expect(notch.chat[0].text).toContain("so you will be disconnected");
  expect(notch.disconnect).toBeDefined();
});
