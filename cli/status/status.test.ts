import { describe, expect, test } from "vitest";
import { noDisconnects } from "../../model/api/disconnects.ts";
import { widthOf } from "../terminal/text.ts";
import { changesBetween } from "./changes.ts";
import { drawTree } from "./tree.ts";

const PIPE = { columns: Infinity, colour: false, nowMs: 0 };

const proxy = (name, more = {}) => ({
  name,
  phase: "Ready",
  stale: false,
  players: 2,
  hasServed: true,
  ...more,
});
const server = (name, more = {}) => ({
  name,
  phase: "Ready",
  stale: false,
  players: 0,
  slots: 20,
  door: "Open",
  ...more,
});
const servers = (count, group = "hub") =>
  Array.from({ length: count }, (_, index) => server(`${group}-${index}`));

const time = (seconds) => new Date(seconds * 1000).toISOString();
const disconnected = (counts = {}, blindSpots = []) => ({
  since: time(-600),
  counts: { ...noDisconnects(), ...counts },
  disconnects: [],
  blindSpots,
});

function network(serverGroups, proxies = [proxy("edge-a")], outcomes = []) {
  const proxyGroups = [{ name: "edge", proxies }];
  return {
    view: { name: "main", namespace: "minecraft", proxyGroups, serverGroups },
    transfers: outcomes.map((outcome) => ({ outcome })),
    disconnects: disconnected(),
  };
}

const ROLLING = {
  name: "hub",
  changeover: "Begun",
  wait: { reason: "WaitingForPlayers", message: "waiting for stale servers to empty" },
  servers: [
    server("hub-a"),
    server("hub-b", { stale: true, phase: "Retiring", players: 1, deadlineMs: 300_000 }),
    server("hub-c", { stale: true, door: "Closed", held: true, players: "unknown" }),
  ],
};

describe("the tree", () => {
  test("shows a roll, what it waits for, and no unknown count as zero", () => {
    expect(drawTree(network([ROLLING], undefined, ["landed", null, "landed"]), PIPE)).toEqual([
      "main in minecraft  2 players",
      "│ recent transfers: 1 under way, 2 landed",
      "├─ edge  1 proxy, 2 players",
      "│  └─ edge-a       Ready        2",
      "└─ hub  3 servers, players unknown",
      "   │ ████░░░░░░░░ 1 new ready, 2 old left",
      "   │ waiting for stale servers to empty",
      "   ├─ hub-b   old  Retiring  1/20  drains within 5m",
      "   ├─ hub-c   old  Ready     ?/20  door closed, held",
      "   └─ hub-a   new  Ready     0/20",
    ]);
  });

  test.each([
    ["Terminating", "2 players"],
    ["Draining", "players unknown"],
  ])("beside a silent %s proxy, the total is %s", (phase, total) => {
    const proxies = [proxy("edge-a"), proxy("edge-b", { phase, players: "unknown" })];
    expect(drawTree(network([], proxies), PIPE)[0]).toBe(`main in minecraft  ${total}`);
  });

  test("wraps inside a narrow terminal, and loses nothing", () => {
    const lines = drawTree(network([ROLLING]), { ...PIPE, columns: 36 });
    expect(lines.filter((line) => widthOf(line) > 36)).toEqual([]);
    expect(lines).toContain("   │    door closed, held");
  });

  test("of 2,000 servers shows the one that failed, and counts the rest", () => {
    const hub = { name: "hub", servers: [...servers(1_999), server("hub-z", { phase: "Failed" })] };
    const lines = drawTree(network([hub]), PIPE);
    expect(lines).toHaveLength(15);
    expect(lines.slice(-2)).toEqual([
      expect.stringMatching(/hub-z +Failed/),
      "   └─ 1990 more: 1990 Ready",
    ]);
    expect(drawTree(network([hub]), { ...PIPE, all: true })).toHaveLength(2_004);
  });

  test.each([8, 24, 60])("of 200 groups fits %i rows, and keeps the one that rolls", (rows) => {
    const quiet = Array.from({ length: 200 }, (_, index) => ({
      name: `arena${index}`,
      servers: servers(10, `arena${index}`),
    }));
    const lines = drawTree(network([...quiet, ROLLING]), { ...PIPE, rows });
    expect(lines.length).toBeLessThanOrEqual(rows);
    expect(lines.join("\n")).toContain("1 new ready, 2 old left");
    expect(lines.at(-1)).toMatch(/^└─ \d+ more groups$/);
  });
});

describe("disconnects", () => {
  const silent = { proxy: "edge-a", from: time(-40), until: null, why: "ProxySilent" };
  const sighting = (disconnects) => ({ ...network([]), disconnects });
  const notes = (disconnects) => drawTree(sighting(disconnects), PIPE).slice(1, -2);

  test("are told by whose doing they were", () => {
    expect(
      notes(disconnected({ Deadline: 1, FailedTransfer: 2, ProxyLost: 5, SecondLogin: 1 })),
    ).toEqual(["│ disconnects in the last 10m: 3 by Usher, 5 by a crash, 1 by a kick"]);
  });

  test("are unknown or a floor beside a blind spot, and go unsaid only at a known zero", () => {
    expect(notes(disconnected())).toEqual([]);
    expect(notes(undefined)).toEqual(["│ disconnects: unknown"]);
    expect(notes(disconnected({}, [silent]))).toEqual([
      "│ disconnects in the last 10m: unknown",
      "│ edge-a is not heard, so the last 40s are unknown",
    ]);
    expect(notes(disconnected({ ProxyLost: 2 }, [{ ...silent, until: time(-10) }]))).toEqual([
      "│ disconnects in the last 10m: at least 2 by a crash",
      "│ edge-a was not heard, so the 30s up to 10s ago are unknown",
    ]);
  });

  test("are a change when a blind spot is taken back", () => {
    expect(changesBetween(sighting(disconnected({}, [silent])), sighting(disconnected()))).toEqual([
      { name: "disconnects", fact: "none" },
    ]);
  });
});

describe("the changes", () => {
  const settled = (more = {}) => network([{ name: "hub", servers: [server("hub-a", more)] }]);

  test("tell the end of a roll", () => {
    expect(changesBetween(network([ROLLING]), settled())).toEqual([
      { name: "hub-b", fact: "gone" },
      { name: "hub-c", fact: "gone" },
      { name: "hub", fact: "up to date" },
    ]);
  });

  test("tell a door and a hold, and not each join", () => {
    expect(changesBetween(settled(), settled({ players: 7 }))).toEqual([]);
    expect(changesBetween(settled(), settled({ door: "Closed", held: true }))).toEqual([
      { name: "hub-a", fact: "ready, door closed, held" },
    ]);
  });
});

test("the tree and the lines of change both say what is allocated", () => {
  const duels = (more) => network([{ name: "duels", servers: [server("duels-a", more)] }]);
  const taken = duels({ allocation: { name: "match" } });
  expect(drawTree(taken, PIPE).slice(-2)).toEqual([
    "└─ duels  1 server (1 allocated), 0 players",
    "   └─ duels-a  Ready  0/20  allocated to match",
  ]);
  const ended = duels({ allocation: { name: "match" }, phase: "Terminating" });
  expect(drawTree(ended, PIPE).join()).not.toContain("allocated");
  expect(changesBetween(duels({}), taken)).toEqual([
    { name: "duels-a", fact: "ready, allocated to match" },
  ]);
});
