import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { VirtualClock } from "../runtime/virtual-clock.ts";
import { TranscriptEffects } from "../test/support/transcript-effects.ts";
import { TranscriptEvents } from "../test/support/transcript-events.ts";
import { Agent } from "./agent.ts";
import { AgentDriver } from "./driver.ts";

const TRANSCRIPTS = new URL("../agent-protocol/vectors/transcripts/", import.meta.url);
const hello = { acceptsTransfers: true, loginRateLimitMs: 3000 };

function optionsOf(start: string) {
  if (start.endsWith("kick-existing")) return { hello: { ...hello, kicksExistingPlayers: true } };
  const [, loginRateLimitMs, agentLimitMs] = /proxy-limit=(\d+) agent-limit=(\d+)/
    .exec(start)
    .map(Number);
  return { hello: { ...hello, loginRateLimitMs }, agentLimitMs };
}

/** Plays the events of a scenario, and writes the scenario out again with the effects that came. */
async function replay(lines: string[]): Promise<string[]> {
  const clock = new VirtualClock();
  const events = new TranscriptEvents();
  const effects = new TranscriptEffects(events.labels);
  const hasPermission = (connection, name) => events.permissions.get(connection) === name;
  const awaitsLogin = (connection) => events.awaitingLogin.has(connection);
  const seen: string[] = [];
  let stoodStillMs = 0;
  const agentsClock = {
    after: clock.after.bind(clock),
    nowMs: () => clock.nowMs(),
    monotonicMs: () => clock.monotonicMs() + stoodStillMs,
  };
  const drive = (options) =>
    new AgentDriver(new Agent({ ...options, hasPermission, awaitsLogin }), agentsClock, (effect) =>
      seen.push(...effects.describe(effect)),
    );
  let driver = drive({ hello });

  const replayed = [];
  for (const line of lines.filter((each) => !each.startsWith("<"))) {
    const event = line.replace(/^(given|>) /, "");
    if (event.startsWith("stand-still ")) stoodStillMs += Number(event.split(" ")[1]);
    else if (event.startsWith("wait ")) await clock.advance(Number(event.split(" ")[1]));
    else if (event.startsWith("start ")) driver = drive(optionsOf(event));
    else for (const each of events.parse(event, clock.nowMs())) driver.handle(each);
    const caused = seen.splice(0).map((effect) => `< ${effect}`);
    replayed.push(line, ...(line.startsWith(">") ? caused : []));
  }
  return replayed;
}

describe.each(readdirSync(TRANSCRIPTS))("%s", (file) => {
  const scenarios = readFileSync(new URL(file, TRANSCRIPTS), "utf8")
    .split(/^== /m)
    .slice(1)
    .map((text) => text.split("\n").filter((line) => line && !line.startsWith("#")));

  test.for(scenarios)("%s", async ([, ...lines]) => {
    expect(await replay(lines)).toEqual(lines);
  });
});

test("an event that an effect gives rise to waits until that step's effects are out", () => {
  const seen = [];
  const driver = new AgentDriver(new Agent({ hello }), new VirtualClock(), ({ message }) => {
    if (message.hello)
      driver.handle({ type: "message", message: { leaving: { transfers: false } } });
    seen.push(...Object.keys(message));
  });
  driver.handle({ type: "sessionOpened" });
  expect(seen).toEqual(["hello", "roster", "change"]);
});
