import { expect, it } from "vitest";
import { runSeed } from "./run.ts";

/** The seeds are split over files, because files run side by side. */
export function itSurvivesSeeds(first: number, count: number) {
  const seeds = Array.from({ length: count }, (_, index) => first + index);
  it.each(seeds)("holds every invariant through storm %i, and then comes to rest", async (seed) => {
    const sim = await runSeed(seed);
    expect(sim.invariants.violations).toEqual([]);
  });
}
