import { describe, expect, it } from "vitest";
import { silentLogger } from "../runtime/logger.ts";
import { sleep } from "../runtime/clock.ts";
import { seededRandom } from "../runtime/random.ts";
import { VirtualClock } from "../runtime/virtual-clock.ts";
import { ClusterError } from "./cluster.ts";
import { Election, LEASE_SECONDS, RENEW_DEADLINE_MS } from "./election.ts";

/** Replicas around one Lease. `run` fails the test if two ever work at once. */
function electorate() {
  const clock = new VirtualClock();
  const runtime = { clock, random: seededRandom(1), log: silentLogger };
  const api = { lease: undefined, version: 0, cutOff: new Set(), answerAfterMs: 0 };
  const working = new Set<string>();
  const terms: string[] = [];

  function start(name: string, work = (term) => term.ended) {
    const reach = () => {
      if (api.cutOff.has(name)) throw new ClusterError("Unavailable", "no route");
    };
    const store = {
      read: async () => (reach(), api.lease),
      async write(spec, before) {
        reach();
        if (before !== api.lease) throw new ClusterError("Conflict", "the Lease has changed");
        const written = (api.lease = { metadata: { resourceVersion: `${++api.version}` }, spec });
        await sleep(clock, api.answerAfterMs);
        return written;
      },
    };
    const lead = async (term) => {
      terms.push(`${name} ${term.epoch}`);
      working.add(name);
      await work(term).finally(() => working.delete(name));
    };
    const election = new Election(store, name, lead, runtime);
    return { election, outcome: election.run().catch((error) => error) };
  }

  const run = (ms: number) => clock.advance(ms, () => expect(working.size).toBeLessThan(2));
  return { api, clock, working, terms, start, run };
}

async function leaderAndStandby() {
  const world = electorate();
  const a = world.start("a");
  const b = world.start("b");
  await world.run(3_000);
  return { ...world, a, b };
}

describe("leader election", () => {
  it("lets one of two that start together lead, for as long as it renews", async () => {
    const { terms, run, api } = await leaderAndStandby();
    await run(120_000);
    expect(terms).toEqual(["a 0"]);
    expect(api.lease.spec.renewTime).toMatch(/\.\d{6}Z$/);
  });

  it("hands over within a second of a clean stop", async () => {
    const { a, terms, run } = await leaderAndStandby();
    a.election.resign();
    await run(1_000);
    expect(terms).toEqual(["a 0", "b 1"]);
    expect(await a.outcome).toBeUndefined();
  });

  it("releases the Lease only once the work has stopped", async () => {
    const { start, clock, terms, run } = electorate();
    const a = start("a", (term) => term.ended.then(() => sleep(clock, 2_000)));
    start("b");
    await run(1_000);
    a.election.resign();
    await run(1_900);
    expect(terms).toEqual(["a 0"]);
    await run(1_000);
    expect(terms).toEqual(["a 0", "b 1"]);
  });

  it("leaves the leader alone when a standby stops", async () => {
    const { b, api, terms, run } = await leaderAndStandby();
    b.election.resign();
    await run(20_000);
    expect(api.lease.spec.holderIdentity).toBe("a");
    expect(terms).toEqual(["a 0"]);
  });

  it("stops a leader that is cut off, and only then lets the standby take over", async () => {
    const { api, working, run } = await leaderAndStandby();
    api.cutOff.add("a");
    await run(RENEW_DEADLINE_MS);
    expect([...working]).toEqual([]);
    await run(9_000 - RENEW_DEADLINE_MS);
    expect([...working]).toEqual(["b"]);
  });

  it("stands by again after it has lost the Lease", async () => {
    const { api, b, terms, run } = await leaderAndStandby();
    api.cutOff.add("a");
    await run(10_000);
    api.cutOff.clear();
    await run(10_000);
    b.election.resign();
    await run(1_000);
    expect(terms).toEqual(["a 0", "b 1", "a 2"]);
  });

  it("keeps its term through five seconds without the API server", async () => {
    const { api, working, terms, run } = await leaderAndStandby();
    api.cutOff = new Set(["a", "b"]);
    await run(5_000);
    api.cutOff.clear();
    await run(20_000);
    expect(terms).toEqual(["a 0"]);
    expect([...working]).toEqual(["a"]);
  });

  it("follows itself with a higher epoch after a long outage", async () => {
    const { api, start, terms, run } = electorate();
    start("a");
    await run(1_000);
    api.cutOff.add("a");
    await run(30_000);
    api.cutOff.clear();
    await run(1_000);
    expect(terms).toEqual(["a 0", "a 1"]);
  });

  it("does not revive a term whose renewal is answered too late", async () => {
    const { api, working, run } = await leaderAndStandby();
    api.answerAfterMs = RENEW_DEADLINE_MS + 500;
    await run(30_000);
    expect([...working]).toEqual([]);
  });

  it("counts expiry from what it has seen, whatever time the Lease claims", async () => {
    const { api, start, terms, run } = electorate();
    const spec = { holderIdentity: "x", renewTime: "2001-01-01T00:00:00.000000Z" };
    api.lease = { metadata: { resourceVersion: "0" }, spec: { ...spec, leaseTransitions: 4 } };
    start("a");
    await run(LEASE_SECONDS * 1000 - 1);
    expect(terms).toEqual([]);
    await run(1_000);
    expect(terms).toEqual(["a 5"]);
  });

  it("stops at its next look when another holds the Lease", async () => {
    const { api, working, run } = await leaderAndStandby();
    api.lease = { metadata: { resourceVersion: "other" }, spec: { holderIdentity: "x" } };
    await run(1_000);
    expect([...working]).toEqual([]);
  });

  it("keeps one leader and its epoch when the Lease is deleted", async () => {
    const { api, terms, run } = await leaderAndStandby();
    api.lease = undefined;
    await run(20_000);
    expect(terms).toEqual(["a 0"]);
    expect(api.lease.spec.holderIdentity).toBe("a");
  });

  it("releases the Lease and fails when the work fails", async () => {
    const { api, start, run } = electorate();
    const failure = new Error("the port is taken");
    const a = start("a", () => Promise.reject(failure));
    await run(1_000);
    expect(await a.outcome).toBe(failure);
    expect(api.lease.spec.holderIdentity).toBe("");
  });
});
