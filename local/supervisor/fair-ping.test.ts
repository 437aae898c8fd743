import { expect, test } from "vitest";
import { sleep } from "../../runtime/clock.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { fairPing } from "./fair-ping.ts";

test.each([
  ["no descriptor", "EMFILE", 0, { online: 3 }],
  ["a freeze", undefined, 120_000, { online: 3 }],
  ["the server's silence", undefined, 3_000, "failed"],
])("a ping that fails for %s", async (_, code, takesMs, outcome) => {
  const clock = new VirtualClock();
  let tries = 0;
  const ping = async () => {
    if (tries++ > 0) return { online: 3 };
    await sleep(clock, takesMs);
    throw Object.assign(new Error("failed"), { code });
  };
  const asking = fairPing(ping, clock)({ host: "", port: 1 }, 3_000).catch(
    ({ message }) => message,
  );
  await clock.advance(200_000);
  expect(await asking).toEqual(outcome);
});
