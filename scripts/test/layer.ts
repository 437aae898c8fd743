import { messageOf } from "../../model/errors.ts";
import { type Counts, withExit } from "./counts.ts";

/** `all` is for a release. It adds more seeds, more files on the older Velocity, and controls. */
export type Extent = "usual" | "all";

export interface Layer {
  name: string;
  about: string;
  /** Throws Unavailable if a program that it needs cannot be had. Any other error is a failure. */
  run(extent: Extent): Promise<Counts>;
}

/** Its message says what is missing, and how to get it. */
export class Unavailable extends Error {}

export type Outcome =
  | { name: string; counts: Counts; durationMs: number }
  | { name: string; notRun: string };

export async function runLayer(layer: Layer, extent: Extent): Promise<Outcome> {
  const { name } = layer;
  const beganMs = performance.now();
  const ran = (counts: Counts) => ({ name, counts, durationMs: performance.now() - beganMs });
  try {
    return ran(await layer.run(extent));
  } catch (error) {
    if (error instanceof Unavailable) return { name, notRun: error.message };
    return ran(withExit({ name: "the layer itself", error: messageOf(error) }));
  }
}
