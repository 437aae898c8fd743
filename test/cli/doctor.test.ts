import { existsSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { SMALL } from "./manifests.ts";
import { Workspace } from "./workspace.ts";

const workspace = new Workspace();
afterAll(() => workspace.remove());

test("doctor fails a manifest for an error but not for a warning, and creates nothing", async () => {
  const [open, closed] = await Promise.all([
    workspace.usher("doctor -f -", SMALL),
    workspace.usher("doctor -f - -o json", SMALL.replace("onlineMode: false, ", "")),
  ]);

  expect(open.code).toBe(1);
  expect(open.stdout).toMatch(/error OfflineModePublished proxygroup\/edge\n.*\n +fix: set config/);
  expect(open.stdout).toContain("not checked: health");
  expect(closed.code).toBe(0);
  expect(JSON.parse(closed.stdout).errors).toBe(0);
  expect(closed.stdout).toContain("VersionUnpinned");
  expect(existsSync(workspace.stateDir)).toBe(false);
});
