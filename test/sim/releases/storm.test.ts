import { expect, it } from "vitest";
import { isBad, runReleaseStorm } from "./storm.ts";

it.each(Array.from({ length: 20 }, (_, index) => index + 1))(
  "judges the release of storm %i rightly",
  async (seed) => {
    expect(await runReleaseStorm(seed)).toBe(isBad(seed));
  },
);
