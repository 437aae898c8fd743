// A bad release on one machine, as its admin meets it. The tests tell one story, in order.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { PracticePlayer } from "../../local/practice/player.ts";
import { EDGE, HUB, manifest, NETWORK } from "./manifests.ts";
import { type Run, Workspace } from "./workspace.ts";

const workspace = new Workspace();
let up: Run;

function write(title: string, more = "") {
  workspace.write("lobby/menu.yml", title);
  const hub = `${HUB}  templates: [{ path: lobby }]\n  update: { maxStaleSeconds: 30 }\n${more}`;
  const edge = `${EDGE}  expose: { proxyProtocol: true }\n`;
  workspace.write("network.yaml", manifest(NETWORK, edge, hub));
}

function menuOf(server: string | undefined) {
  return readFileSync(join(workspace.stateDir, "pods", server ?? "", "menu.yml"), "utf8");
}

afterAll(() => workspace.remove());

test("rollout status fails with the evidence, and history says who changed what", async () => {
  write("good");
  up = workspace.start("up -f network.yaml --practice --port 0");
  const address = await up.ready();
  const players = await Promise.all(
    [1, 2, 3, 4].map((n) =>
      PracticePlayer.join({ ...address, name: `Player${n}`, claimAddress: `10.0.0.${n}` }),
    ),
  );
  write("bad", "  env: [{ name: PRACTICE_FAULT, value: kicks }]\n");
  expect((await workspace.usher("plan -f network.yaml")).stdout).toMatch(
    /first +probation: it moves up to 3/,
  );
  await workspace.usher("apply -f network.yaml");

  const { code, stderr } = await workspace.usher("rollout status hub");
  expect(code).toBe(1);
  expect(stderr).toMatch(/dropped 3 of 3 players.*Could not load your data.*no table 'players'/s);
  expect((await workspace.usher("rollout history hub")).stdout).toMatch(
    /2 +Rejected +\w+ +\S+ +env, templates +3 players, 3 dropped, 0 disconnected\n1 +Good/,
  );
  expect((await workspace.usher("doctor")).stdout).toContain("ReleaseRejected");
  expect(players.map(({ disconnect }) => disconnect)).toEqual(players.map(() => undefined));
  await Promise.all(players.map((player) => player.quit()));
});

test("after a stop and a start it still runs the last good release, with its template", async () => {
  await up.signal("SIGTERM");
  up = workspace.start("up -f network.yaml --practice --port 0");
  const player = await PracticePlayer.join({
    ...(await up.ready()),
    name: "Steve",
    claimAddress: "10.0.0.9",
  });

  expect(menuOf(player.server)).toBe("good");
  expect(await workspace.usher("rollout status hub")).toMatchObject({ code: 1 });
  await player.quit();
});

test("undo edits the spec back, and a restart then has the old template too", async () => {
  expect((await workspace.usher("rollout undo hub")).stdout).toContain(
    "hub is edited back to release 1",
  );
  expect(await workspace.usher("rollout status hub")).toMatchObject({ code: 0 });
  await workspace.usher("rollout restart hub");
  await workspace.usher("rollout status hub");

  const [server] = await workspace.get("servers");
  expect(menuOf(server.metadata.name)).toBe("good");
  expect((await workspace.usher("rollout retry hub")).stderr).toContain("was not rejected");
});

test.each([
  ["restart: { cron: 4am }", /spec.restart.cron: must be five fields/],
  ['restart: { cron: "0 4 31 2 *" }', /spec.restart.cron: never comes/],
  [
    'restart: { cron: "0 4 * * *", timeZone: Berlin }',
    /spec.restart.timeZone: must be a time zone/,
  ],
  ["update: { window: { minutes: 5 } }", /a window needs cron, maxPlayers or both/],
  ["update: { canary: { steps: [{ seconds: 5 }] } }", /needs exactly one of permission, percent/],
])("%s is refused", async (line, message) => {
  expect(await workspace.usher("validate -f -", `${HUB}  ${line}\n`)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
