import { expect, test } from "vitest";
import { signForwarding, verifyForwarding } from "./forwarding.ts";
import { offlineUuid } from "./offline-uuid.ts";

const steve = { address: "192.0.2.7", uuid: offlineUuid("Steve"), name: "Steve" };

test("only the secret that signed a player verifies them", () => {
  expect(verifyForwarding(signForwarding(steve, "secret"), "secret")).toEqual(steve);
  expect(verifyForwarding(signForwarding(steve, "secret"), "another")).toBeUndefined();
});

test("changing or cutting the answer at any byte voids it", () => {
  const answer = signForwarding(steve, "secret");
  for (const [index, byte] of answer.entries()) {
    const changed = Buffer.from(answer).fill(byte ^ 1, index, index + 1);
    expect(verifyForwarding(changed, "secret")).toBeUndefined();
    expect(verifyForwarding(answer.subarray(0, index), "secret")).toBeUndefined();
  }
});
