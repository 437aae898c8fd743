import { describe, expect, test } from "vitest";
import { Moment } from "../../runtime/moment.ts";
import { Pace } from "./pace.ts";
import { schedule } from "./schedule.ts";

describe("the schedule", () => {
  /** Each letter is a player on that address, who is due now and has not been warned. */
  function run(addresses: string, limits, each = {}) {
    const queue = Array.from(addresses, (address, index) => ({
      name: address + index,
      address,
      dueAtMs: 0,
      lastCallAtMs: Infinity,
      warned: false,
      ...each,
    }));
    const usual = {
      windowMs: 3_500,
      windowOpensAtMs: () => 0,
      isBusy: () => false,
      allowance: 9,
      ceiling: 9,
      perSecond: 1,
    };
    const { transfer, warn } = schedule(queue, { ...usual, ...limits }, new Moment(0));
    return [
      transfer.map(({ name }) => name).join(" "),
      warn.map(({ who, seconds }) => `${who.name}:${seconds}`).join(" "),
    ];
  }

  test.each([
    ["sends distinct addresses together", "ab", {}, {}, "a0 b1", "a0:1 b1:1"],
    [
      "sends one of an address, and warns those within 10 s",
      "aaaa",
      {},
      {},
      "a0",
      "a0:1 a1:4 a2:7",
    ],
    ["has no windows where logins are announced", "aa", { windowMs: 0 }, {}, "a0 a1", "a0:1 a1:1"],
    ["waits for a window that a login took", "a", { windowOpensAtMs: () => 2_000 }, {}, "", "a0:2"],
    [
      "waits for a transfer that is in flight",
      "a",
      { isBusy: () => true },
      { warned: true },
      "",
      "",
    ],
    ["keeps the pace", "abc", { allowance: 1 }, {}, "a0", "a0:1 b1:1 c2:2"],
    [
      "drops the pace at the last call",
      "abc",
      { allowance: 0, ceiling: 2 },
      { lastCallAtMs: 0, warned: true },
      "a0 b1",
      "",
    ],
    ["warns nobody whose turn is far off", "a", {}, { dueAtMs: 10_001 }, "", ""],
  ])("%s", (_, addresses, limits, each, sent, warned) => {
    expect(run(addresses, limits, each)).toEqual([sent, warned]);
  });
});

describe("the pace", () => {
  test.each([
    ["landed landed", 3, undefined],
    ["reached landed pending", 3, undefined],
    ["landed landed FrontEnd", 1, undefined],
    ["landed unseen", 1, undefined],
    ["FrontEnd FrontEnd FrontEnd", 1, "FrontEnd"],
    ["Server void Server Server", 1, "Server"],
    ["Login landed Login landed Login", 1, "Login"],
    [`Login Login ${"landed ".repeat(4)}Login`, 1, undefined],
    ["FrontEnd pending unseen FrontEnd", 1, undefined],
  ])("after %s is %i wide, and brakes for: %s", (line, width, brakes) => {
    const results = line.split(" ");
    const pace = new Pace();
    for (const index of results.keys()) pace.noteSent(String(index), "hub-1");
    expect([pace.review((id) => results[Number(id)]), pace.width]).toEqual([brakes, width]);
  });
});
