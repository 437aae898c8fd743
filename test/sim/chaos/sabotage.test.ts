// A simulator that cannot fail proves nothing, so each safeguard is taken out in turn.
import { afterEach, expect, it, vi } from "vitest";
import type * as Job from "../../../coordinator/allocation/job.ts";
import type * as Sessions from "../../../coordinator/players/accounts.ts";
import type * as Count from "../../../coordinator/players/disconnects.ts";
import type * as Lines from "../../../coordinator/queues/line.ts";
import type * as Fence from "../../../coordinator/routing/fence.ts";
import type * as Landing from "../../../coordinator/transfers/landing.ts";
import type * as Tasks from "../../../model/backups/task.ts";
import type * as Allocated from "../../../operator/decide/servers/allocated.ts";
import type * as Maintenance from "../../../operator/decide/worlds/maintenance.ts";
import { remembered } from "../../../runtime/remembered.ts";
import { hasBackups, hasMatches, hasQueues, hasWorlds, runSeed } from "./run.ts";

const sabotage = vi.hoisted(() => ({ removed: "" }));

vi.mock("../../../coordinator/routing/fence.ts", async (original) => {
  const fence = await original<typeof Fence>();
  const readServer: typeof fence.readServer = (occupancy, closed, routers, ping) => {
    const unfenced = { ...routers, oldestTableVersion: Infinity };
    const reading = fence.readServer(
      occupancy,
      closed,
      sabotage.removed === "fence" ? unfenced : routers,
      ping,
    );
    const asZero = sabotage.removed === "unknown" && reading.players === "unknown";
    return asZero ? { players: 0, empty: closed !== undefined } : reading;
  };
  return { ...fence, readServer };
});

vi.mock("../../../coordinator/transfers/landing.ts", async (original) => {
  const landing = await original<typeof Landing>();
  const findLanding: typeof landing.findLanding = (...args) => {
    const found = landing.findLanding(...args);
    return sabotage.removed === "window" && "windowMs" in found ? { ...found, windowMs: 0 } : found;
  };
  return { ...landing, findLanding };
});

vi.mock("../../../coordinator/allocation/job.ts", async (original) => {
  const job = await original<typeof Job>();
  const nameOf: typeof job.nameOf = (request, random) =>
    job.nameOf(
      sabotage.removed === "key" ? { ...request, idempotencyKey: undefined } : request,
      random,
    );
  return { ...job, nameOf };
});

vi.mock("../../../operator/decide/servers/allocated.ts", async (original) => {
  const claims = await original<typeof Allocated>();
  const isFree: typeof claims.isFree = (member) =>
    claims.isFree(member) || (sabotage.removed === "claim" && claims.isAllocated(member.server));
  return { ...claims, isFree };
});

vi.mock("../../../operator/decide/worlds/maintenance.ts", async (original) => {
  const maintenance = await original<typeof Maintenance>();
  class Locks extends maintenance.Locks {
    override of(...args: Parameters<Maintenance.Locks["of"]>) {
      const isRunning = [...this.jobs.get(args[0])].some(({ spec }) => !spec.suspend);
      return sabotage.removed === "lock" && isRunning ? undefined : super.of(...args);
    }
  }
  return { ...maintenance, locksIn: remembered((snapshot) => new Locks(snapshot)) };
});

vi.mock("../../../coordinator/players/disconnects.ts", async (original) => {
  const real = await original<typeof Count>();
  class Disconnects extends real.Disconnects {
    override onTransferEnded(
      ...[transfer, ending]: Parameters<Count.Disconnects["onTransferEnded"]>
    ) {
      if (sabotage.removed !== "rejoin" || ending.outcome !== "rejoined")
        super.onTransferEnded(transfer, ending);
    }
  }
  return { ...real, Disconnects };
});

vi.mock("../../../coordinator/players/accounts.ts", async (original) => {
  const real = await original<typeof Sessions>();
  class Accounts extends real.Accounts {
    override request(...[proxy, request, nowMs]: Parameters<Sessions.Accounts["request"]>) {
      const stranger = { connection: request.connection, uuid: "?", name: "?" };
      return super.request(proxy, sabotage.removed === "account" ? stranger : request, nowMs);
    }
  }
  return { ...real, Accounts };
});

vi.mock("../../../coordinator/queues/line.ts", async (original) => {
  const line = await original<typeof Lines>();
  const merged = (lines: Lines.Line[]) =>
    sabotage.removed === "order" ? [...line.merged(lines)].reverse() : line.merged(lines);
  return { ...line, merged };
});

vi.mock("../../../model/backups/task.ts", async (original) => {
  const task = await original<typeof Tasks>();
  const decodeReport: typeof task.decodeReport = (text) => {
    const report = task.decodeReport(text);
    const made = { id: "00000000", at: new Date(0).toISOString(), reason: "Reap", bytes: 1 };
    return sabotage.removed === "copy" && (!report || report.failure) && text !== ""
      ? { made }
      : report;
  };
  return { ...task, decodeReport };
});

afterEach(() => {
  sabotage.removed = "";
});

/** A missing safeguard may break another invariant first, so it looks on until it meets its own. */
async function isCaught(violation: RegExp, fits = (seed: number) => seed > 0, rests = false) {
  for (let seed = 1; seed <= 200; seed++) {
    const outcome = fits(seed) && (await runSeed(seed, { rests }).catch((error) => error));
    if (outcome instanceof Error && violation.test(outcome.message)) return true;
  }
  return false;
}

it.each([
  ["counts unknown as zero", "unknown", /taken for empty|stopped under|is a stranger/, 1],
  ["drops the fence", "fence", /taken for empty|stopped under|is a stranger/, 1],
  // Few storms send two players of one address at once, and the first of them is late.
  ["drops the window", "window", /inside a window/, 120],
  ["lets an account in twice", "account", /let in twice/, 1],
])("catches a coordinator that %s", async (_, removed, violation, firstSeed) => {
  sabotage.removed = removed;
  expect(await isCaught(violation, (seed) => seed >= firstSeed)).toBe(true);
});

it.each([
  ["ignores an idempotency key", "key", /a repeat of/],
  ["takes a claimed server for free", "claim", /was given to|is a stranger/],
])("catches an allocator that %s", async (_, removed, violation) => {
  sabotage.removed = removed;
  expect(await isCaught(violation, hasMatches)).toBe(true);
});

it("catches a coordinator that takes a rejoin for no disconnect", async () => {
  sabotage.removed = "rejoin";
  expect(await isCaught(/count of disconnects/, undefined, true)).toBe(true);
});

it("catches a coordinator that seats the last to ask first", async () => {
  sabotage.removed = "order";
  expect(await isCaught(/overtook/, hasQueues)).toBe(true);
});

it("catches an operator that starts a world under a running Job", async () => {
  sabotage.removed = "lock";
  expect(await isCaught(/two writers/, hasWorlds)).toBe(true);
});

it("catches an operator that takes any task for a proven copy", async () => {
  sabotage.removed = "copy";
  expect(await isCaught(/deleted with no verified copy/, hasBackups)).toBe(true);
});

it("tells the same story each time that a seed is replayed", async () => {
  const story = async () => {
    const sim = await runSeed(7);
    return [sim.writes, sim.players.map(({ joined, transfers }) => ({ joined, transfers }))];
  };
  expect(await story()).toEqual(await story());
});
