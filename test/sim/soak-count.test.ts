// The soak is no part of `npm test`, and a judge that excused everything would pass it unnoticed.
import { expect, test } from "vitest";
import { timeOf } from "../../model/resources/meta.ts";
import { type Exit, judgeCount } from "../soak/count.ts";

const at = (seconds: number) => timeOf(seconds * 1_000);
const who = { player: "Steve", proxy: "edge-1", server: "hub-1" };
const drop = { ...who, how: "dropped", atMs: 100_000, words: "" };
const quit = { ...drop, how: "quit" };
const entry = { ...who, at: at(100), cause: "ProxyLost" };
const blind = { proxy: "edge-1", from: at(90), until: null };

function term(from: number, until: number, view = {}) {
  return {
    atMs: until * 1_000,
    view: { since: at(from), disconnects: [], blindSpots: [], ...view },
  };
}

const listing = (...disconnects: object[]) => term(0, 200, { disconnects });

test.each([
  ["a drop that is listed", drop, [listing(entry)], ["counted"]],
  ["one that two coordinators list", drop, [listing(entry), listing(entry)], ["counted"]],
  ["one that is listed twice", drop, [listing(entry, entry)], ["counted", "invented"]],
  ["one that is not listed", drop, [listing()], ["missed"]],
  ["one in a blind spot", drop, [term(0, 200, { blindSpots: [blind] })], ["unknown"]],
  [
    "one beside a blind spot",
    drop,
    [term(0, 200, { blindSpots: [{ ...blind, proxy: "edge-2" }] })],
    ["missed"],
  ],
  ["one between two coordinators", drop, [term(0, 101), term(110, 200)], ["unknown"]],
  ["a quit that is listed", quit, [listing({ ...entry, cause: "KickedByProxy" })], ["invented"]],
  ["a quit on a frozen proxy", quit, [listing(entry)], ["presumed"]],
])("the soak judges %s", (_, exit, readings, expected) => {
  const verdict = judgeCount([exit as Exit], readings, new Map([["edge-1", 99_000]]));

  expect(Object.keys(verdict).filter((key) => verdict[key].length > 0)).toEqual(expected);
});
