import { expect, test } from "vitest";
import { describeFilling } from "./disk.ts";

const GIB = 2 ** 30;

test.each([
  [2_000, 6, 900, undefined],
  [2_000, 4, 900, "has only 4.0 GiB free"],
  [20, 3, 900, undefined],
  [2, 0.25, 900, "has only 256 MiB free"],
  [20, 15, 10, "has room for only 10 more files"],
])("a disk of %s GiB with %s free, and %s files of 1,000", (size, free, freeFiles, words) => {
  expect(
    describeFilling({ bytes: size * GIB, freeBytes: free * GIB, files: 1_000, freeFiles }),
  ).toBe(words);
});
