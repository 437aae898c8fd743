import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { identify, readIdentity } from "../runner/process-identity.ts";
import { takeLockFile } from "./lock-file.ts";

const DEAD = JSON.stringify({ pid: process.pid, started: "before a reboot" });

test("a dead owner's lock is free, also if another died while breaking it", () => {
  const folder = scratchFolder({ lock: DEAD, "lock.breaking": DEAD });
  expect(takeLockFile(join(folder, "lock"))).toBeUndefined();
  expect([readdirSync(folder), readIdentity(join(folder, "lock"))]).toEqual([
    ["lock"],
    identify(process.pid),
  ]);
});

test("of two who find a dead owner's lock, only the one who is breaking it gets it", () => {
  const [folder, rival] = [scratchFolder({ lock: DEAD }), identify(process.ppid)];
  writeFileSync(join(folder, "lock.breaking"), JSON.stringify(rival));
  expect(takeLockFile(join(folder, "lock"))).toEqual(rival);
});
