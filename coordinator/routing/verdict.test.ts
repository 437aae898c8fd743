import { expect, test } from "vitest";
import { verdictOn } from "./verdict.ts";

const match = { guestsOnly: true, allocation: {} };
const down = { phase: "Sleeping", world: {} };

test.each([
  ["a Ready server", {}, 1, "open", "open"],
  ["a full one", {}, 0, "full", "full"],
  ["a closed door", { door: "Closed" }, 1, "closed", "guest"],
  ["a match", match, 1, "closed", "guest"],
  ["a full match", match, 0, "closed", "full"],
  ["a retiring match", { ...match, phase: "Retiring" }, 1, "closed", "closed"],
  ["a starting server", { phase: "Starting" }, 1, "closed", "closed"],
  ["a sleeping world", down, 0, "asleep", "asleep"],
  ["a sleeping world with a closed door", { ...down, door: "Closed" }, 1, "asleep", "asleep"],
  ["a sleeping world with guests", { ...down, ...match }, 1, "asleep", "asleep"],
  [
    "a sleeping world that only an allocation opens",
    { ...down, guestsOnly: true },
    1,
    "closed",
    "closed",
  ],
])("%s", (_, changes, freeSeats, forStranger, forGuest) => {
  const server = { phase: "Ready", door: "Open", ...changes };
  const verdicts = [false, true].map((isGuest) => verdictOn(server, { isGuest, freeSeats }));
  expect(verdicts).toEqual([forStranger, forGuest]);
});
