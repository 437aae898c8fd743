import { expect, test } from "vitest";
import { LoginWatch } from "./login-watch.ts";

const COOKIE_REQUEST = [3, 5, 1, 97];

test.each([
  ["an offline login", [COOKIE_REQUEST, [2, 2, 0]], [false, true]],
  [
    "one with compression, cut in two",
    [
      [...COOKIE_REQUEST, 3],
      [3, 128, 2],
    ],
    [false, true],
  ],
  [
    "an online login",
    [
      [2, 1, 0],
      [200, 17, 9],
    ],
    [false, true],
  ],
  [
    "a ping",
    [
      [3, 0, 1, 120],
      [2, 1, 0],
    ],
    [false, false],
  ],
  ["a refusal", [[3, 0, 1, 120]], [false]],
  [
    "what is not Minecraft",
    [
      [255, 255, 255, 255],
      [1, 2],
    ],
    [false, false],
  ],
])("%s", (_, chunks, isIn) => {
  const watch = new LoginWatch();
  expect(chunks.map((bytes) => watch.hear(Buffer.from(bytes)))).toEqual(isIn);
});
