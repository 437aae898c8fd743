import { describe, expect, it } from "vitest";
import { sleep } from "../runtime/clock.ts";
import { silentLogger } from "../runtime/logger.ts";
import { seededRandom } from "../runtime/random.ts";
import { VirtualClock } from "../runtime/virtual-clock.ts";
import { WorkQueue } from "./work-queue.ts";

function queueOf(work: (clock: VirtualClock) => Promise<void>) {
  const clock = new VirtualClock(0);
  const starts: number[] = [];
  const run = () => {
    starts.push(clock.nowMs());
    return work(clock);
  };
  return {
    clock,
    starts,
    queue: new WorkQueue(run, { clock, random: seededRandom(1), log: silentLogger }),
  };
}

describe("a work queue", () => {
  it("runs a key once more, afterwards, however often it was added meanwhile", async () => {
    const { clock, starts, queue } = queueOf((time) => sleep(time, 100));
    for (let i = 0; i < 5; i++) {
      queue.add("a");
      await clock.advance(10);
    }
    await clock.advance(1000);
    expect(starts).toEqual([0, 100]);
  });

  it("takes the earliest of the delays asked for", async () => {
    const { clock, starts, queue } = queueOf(async () => {});
    for (const delayMs of [500, 50, 200]) queue.add("a", delayMs);
    await clock.advance(1000);
    expect(starts).toEqual([50]);
  });

  it("tries failing work again, from 5 ms up to 30 s apart", async () => {
    const { clock, starts, queue } = queueOf(() => Promise.reject(new Error("no")));
    queue.add("a");
    await clock.advance(200_000);
    const gaps = starts.slice(1).map((atMs, index) => atMs - starts[index]!);
    expect([...gaps.slice(0, 3), gaps.at(-1)]).toEqual([5, 10, 20, 30_000]);
  });
});
