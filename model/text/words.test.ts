import { expect, test } from "vitest";
import { nearest, noSuch, plural } from "./words.ts";

test("only one is singular", () => {
  expect([0, 1, 2].map((count) => plural(count, "proxy", "proxies"))).toEqual([
    "0 proxies",
    "1 proxy",
    "2 proxies",
  ]);
  expect(plural(2, "player")).toBe("2 players");
});

test("near names come nearest first, in any case, and three at the most", () => {
  expect(nearest("HUB", ["hubs", "arena", "hub"])).toEqual(["hub", "hubs"]);
  expect(nearest("hub", ["hub-aaaaa", "hub-bbbbb", "hub-ccccc", "hub-ddddd"])).toHaveLength(3);
});

test("a name that is missing gets a suggestion only if one is near", () => {
  expect(noSuch("server", "hbu", ["hub"])).toBe("no server is named 'hbu'; did you mean hub?");
  expect(noSuch("server", "arena", ["hub"])).toBe("no server is named 'arena'");
});
