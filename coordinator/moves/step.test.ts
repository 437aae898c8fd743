import { describe, expect, test } from "vitest";
import { Moment } from "../../runtime/moment.ts";
import { stepMove } from "./step.ts";

const NOW = 100_000;
const hub = { name: "hub-1", group: "hub", phase: "Ready", door: "Open" };
const arena = { ...hub, name: "arena-1", group: "arena" };
const world = {
  ...hub,
  name: "survival-0",
  group: "survival",
  podUid: "a",
  generation: 1,
  world: {},
};
const on = (here, connectingTo = "") => ({ here, player: { server: here.name, connectingTo } });
const nowhere = { player: undefined, here: undefined };
const ago = (ms: number) => NOW - ms;
const ordered = (ms: number) => ({
  attempt: { from: "hub-1", beganAtMs: ago(ms), tableVersion: 7, orderedAtMs: ago(ms) },
});

/** Steve is at rest on the hub, and his proxy has the latest table. */
function step(move, seen) {
  const moment = new Moment(NOW);
  const { next, orders, arrivedOn, refusal, chat, actionBar } = stepMove(
    {
      uuid: "u",
      name: "Steve",
      sinceMs: NOW,
      fromGroup: "hub",
      failures: 0,
      notBeforeMs: 0,
      ...move,
    },
    {
      ...on(hub),
      isTransferring: false,
      hasTurn: true,
      appliedTable: 7,
      latestTable: 7,
      generation: 1,
      verdict: () => "open",
      fallbackGroups: () => ["lobby"],
      isAnyProxySilent: () => false,
      ...seen,
    },
    moment,
  );
  const words = [
    orders ? "orders" : next ? "waits" : arrivedOn ? `arrives on ${arrivedOn}` : "ends",
    refusal?.key,
    chat && `says ${chat.key}`,
    actionBar && `shows ${actionBar.key}`,
    next && next.notBeforeMs > NOW && `until ${moment.wakeAtMs - NOW} ms later`,
  ];
  return words.filter(Boolean).join(", ").replaceAll("usher.", "");
}

describe("a send", () => {
  test.each([
    ["of a player at rest", {}, {}, "orders"],
    ["before the proxy has the table", {}, { appliedTable: 6 }, "waits"],
    ["through a silent proxy", {}, { appliedTable: undefined }, "waits"],
    ["of a player who is connecting", {}, on(hub, "duel-1"), "waits"],
    ["of a player between proxies", {}, { ...nowhere, isTransferring: true }, "waits"],
    ["behind another move", {}, { hasTurn: false }, "waits"],
    ["of a player who has quit", {}, nowhere, "ends, refused.quit"],
    ["to a full target", {}, { verdict: () => "full" }, "ends, refused.full"],
    ["to a closed target", {}, { verdict: () => "closed" }, "ends, refused.closed"],
    ["just ordered", ordered(1_999), {}, "waits"],
    ["that nothing came of", ordered(2_000), {}, "ends, refused.stayed"],
    ["whose connect hangs", ordered(15_000), on(hub, "arena-1"), "ends, refused.late"],
    ["that has arrived", ordered(100), on(arena), "arrives on arena-1"],
    ["to the player's own group", { target: "hub" }, {}, "arrives on hub-1"],
    [
      "to the group of a leaving server",
      { target: "hub" },
      on({ ...hub, phase: "Retiring" }),
      "orders",
    ],
    ["by a server to its own group", { target: "hub", host: "hub-1" }, {}, "orders"],
    ["by a server that they have left", { host: "hub-2" }, {}, "ends, refused.left"],
    ["to any fallback", { target: "", ...ordered(100) }, on(arena), "arrives on arena-1"],
  ])("%s", (_, move, seen, expected) => {
    expect(step({ cause: "send", target: "arena", ...move }, seen)).toBe(expected);
  });
});

describe("a party", () => {
  const match = { ...arena, allocation: { name: "match" } };
  test.each([
    ["of a running match", {}, {}, "orders"],
    ["whose player is away", {}, nowhere, "waits, until 2000 ms later"],
    ["that has failed nine times", { failures: 9 }, nowhere, "ends, refused.quit"],
    ["whose match is over", {}, { target: arena }, "ends"],
  ])("%s", (_, move, seen, expected) => {
    const wish = { cause: "party", target: "arena-1", allocation: "match" };
    expect(step({ ...wish, ...move }, { target: match, ...seen })).toBe(expected);
  });
});

describe("a drain", () => {
  const draining = on({ ...hub, phase: "Draining" });
  test.each([
    [
      "needs no table, and orders again in 2 s",
      {},
      { ...draining, appliedTable: 1 },
      "orders, until 2000 ms later",
    ],
    ["outlasts a silent proxy", ordered(15_000), { ...draining, appliedTable: undefined }, "waits"],
    ["ends once the player is off", ordered(100), on(arena), "ends"],
    ["ends when they quit", ordered(100), nowhere, "ends"],
  ])("%s", (_, move, seen, expected) => {
    expect(step({ cause: "drain", target: "", host: "hub-1", ...move }, seen)).toBe(expected);
  });
});

describe("a wake", () => {
  const as = (changes) => ({ target: { ...world, ...changes } });
  const starting = as({ phase: "Starting" });
  test.each([
    ["that has just begun", {}, starting, "waits, says wake.wait, shows wake.progress.starting"],
    ["within a second of its progress", { shownAtMs: ago(999) }, starting, "waits"],
    [
      "across a secret rotation",
      { shownAtMs: ago(1_000) },
      { generation: 2 },
      "waits, shows wake.progress.waiting",
    ],
    ["of a world that is up", {}, {}, "orders"],
    ["of a player in a fallback", {}, on({ ...hub, group: "lobby" }), "orders"],
    [
      "of a player in a match there",
      {},
      on({ ...hub, group: "lobby", allocation: {} }),
      "ends, says wake.ready",
    ],
    ["of a player in another game", {}, on(arena), "ends, says wake.ready"],
    [
      "of a world that is full",
      {},
      { verdict: () => "full" },
      "ends, refused.full, says refused.full",
    ],
    [
      "of a world that failed",
      {},
      as({ phase: "Failed", failure: "exit 1" }),
      "ends, says wake.failed",
    ],
    [
      "of a world that was stopped",
      {},
      as({ world: { rests: true } }),
      "ends, says wake.not-coming",
    ],
    ["of a player who may be reconnecting", { missedSinceMs: ago(14_999) }, nowhere, "waits"],
    ["of a player who has quit", { missedSinceMs: ago(15_000) }, nowhere, "ends"],
    [
      "of a player who may be on a silent proxy",
      { missedSinceMs: ago(60_000) },
      { ...nowhere, isAnyProxySilent: () => true },
      "waits",
    ],
    ["after a kick from a pod that is still up", { suspects: "a" }, {}, "waits"],
    ["after a kick that was no crash", { suspects: "a", sinceMs: ago(90_000) }, {}, "ends"],
    ["after a crash", { suspects: "a" }, as({ podUid: "b" }), "orders"],
  ])("%s", (_, move, seen, expected) => {
    expect(step({ cause: "wake", target: world.name, ...move }, { target: world, ...seen })).toBe(
      expected,
    );
  });
});
