import { expect, test } from "vitest";
import { sleep } from "../../runtime/clock.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { Bursts } from "./pacer.ts";

function claiming(count: number, forMs: number) {
  const clock = new VirtualClock();
  const bursts = new Bursts(clock);
  for (let i = 0; i < count; i++) void bursts.include(() => sleep(clock, forMs));
  return { clock, isHeld: () => bursts.holdsUp("a pass", 2_000) };
}

test("a few claims hold other work up only for a moment", async () => {
  const { clock, isHeld } = claiming(3, 500);
  expect(isHeld()).toBe(true);
  await clock.advance(100);
  expect(isHeld()).toBe(false);
});

test("a burst holds other work up until a moment after it ends", async () => {
  const { clock, isHeld } = claiming(32, 500);
  await clock.advance(550);
  expect(isHeld()).toBe(true);
  await clock.advance(100);
  expect(isHeld()).toBe(false);
});

test("a burst that goes on lets other work through in time", async () => {
  const { clock, isHeld } = claiming(32, 60_000);
  expect(isHeld()).toBe(true);
  await clock.advance(2_000);
  expect(isHeld()).toBe(false);
});
