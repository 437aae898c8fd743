import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { podFor } from "../../operator/render/objects.ts";
import { serverTemplate } from "../../operator/render/template.ts";
import { readFiles } from "../../test/support/old-network.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { contextOf, serverGroup } from "../../test/support/stored.ts";
import { linkVolumeClaims } from "./shared-folders.ts";

const BANK = { mountPath: "/data/plugins/Bank", claim: "bank" };

function mount(root: string, pod: string, ...mounts: object[]) {
  const group = serverGroup({ mounts });
  const template = serverTemplate(group, { ...contextOf(), installation: undefined });
  const folderOf = (claim: string) => join(root, "claims", claim);
  return linkVolumeClaims(podFor(group, template, 1), "server", join(root, pod), folderOf);
}

test.each([
  [BANK, "plugins/Bank", "claims/bank/a"],
  [{ mountPath: "/maps/", claim: "maps", subPath: "duels" }, "maps", "claims/maps/duels/a"],
  [{ mountPath: "/../maps", claim: "maps", subPath: "../b" }, "maps", "claims/maps/b/a"],
])("%j appears at %s, for every pod", async (claim, place, stored) => {
  const root = scratchFolder();
  for (const pod of ["one", "two"]) expect(await mount(root, pod, claim)).toEqual([place]);
  writeFileSync(join(root, "one", place, "a"), "shared");
  expect(readFiles(root)).toMatchObject({ [`two/${place}/a`]: "shared", [stored]: "shared" });
});

test("of pods that start together with files there, one fills the claim and none loses any", async () => {
  const root = scratchFolder({ "one/plugins/Bank/db": "1", "two/plugins/Bank/db": "2" });
  await Promise.all(["one", "two"].map((pod) => mount(root, pod, BANK)));
  const places = Object.entries(readFiles(root)).filter(([path]) =>
    /^claims|before-mount/.test(path),
  );
  expect(places.map(([, content]) => content).toSorted()).toEqual(["1", "2"]);
  expect(places[0][0]).toBe("claims/bank/db");
});

test("a world that no longer mounts a claim loses the link, and the claim nothing", async () => {
  const root = scratchFolder({ "claims/bank/db": "1" });
  await mount(root, "world", BANK);
  await mount(root, "world");
  expect(readdirSync(join(root, "world/plugins"))).toEqual([]);
  expect(readFiles(join(root, "claims"))).toEqual({ "bank/db": "1" });
});
