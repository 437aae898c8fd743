// What befalls players in ordinary trouble, as they saw it and as Usher counted it. Most of these
// stories wait for a real timeout, so the four networks run side by side.
import { describe } from "vitest";
import { brokenFrontEnd } from "./journeys/broken-front-end.ts";
import { oneRoll } from "./journeys/one-roll.ts";
import { oneSession } from "./journeys/one-session.ts";
import { troubledServers } from "./journeys/troubled-servers.ts";

describe.concurrent("with servers in trouble", async () => {
  await troubledServers();
});
describe.concurrent("with an account that logs in twice", () => {
  oneSession();
});
describe.concurrent("in one roll", () => {
  oneRoll();
});
describe.concurrent("behind a broken front end", () => {
  brokenFrontEnd();
});
