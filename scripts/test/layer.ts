import { messageOf } from "../../model/errors.ts";
import { type Counts, withExit } from "./counts.ts";

export interface Layer {
  name: string;
  about: string;
  /** Lanes run side by side, because much of a layer is waiting. */
  lane: "node" | "java" | "cluster";
  /** Throws Unavailable if a program that it needs cannot be had. Any other error is a failure. */
  run(): Promise<Counts>;
}

/** Its message says what is missing, and how to get it. */
export class Unavailable extends Error {}

export type Outcome =
  | { name: string; counts: Counts; durationMs: number }
  | { name: string; notRun: string };

export async function runLayer(layer: Layer, complain: (line: string) => void): Promise<Outcome> {
  const { name } = layer;
  const beganMs = performance.now();
  const ran = (counts: Counts) => ({ name, counts, durationMs: performance.now() - beganMs });
  try {
    return ran(await layer.run());
  } catch (error) {
    complain(messageOf(error));
    return error instanceof Unavailable ? { name, notRun: error.message } : ran(withExit(false));
  }
}
