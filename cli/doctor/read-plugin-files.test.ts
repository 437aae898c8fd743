import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Label } from "../../model/resources/pod.ts";
import { put } from "../../test/support/versioned.ts";
import { readPluginFiles } from "./read-plugin-files.ts";

const pod = (name: string, role: string) => ({
  kind: "Pod",
  metadata: { name, labels: { [Label.group]: name.split("-")[0], [Label.role]: role } },
});

test("a proxy's databases are found by name or by content, even among many files", async () => {
  const podsDir = mkdtempSync(join(tmpdir(), "usher-doctor-"));
  onTestFinished(() => rmSync(podsDir, { recursive: true }));
  const files = {
    "edge-a/plugins/Ranks.jar": "",
    "edge-a/plugins/ranks/config.yml": "storage: h2",
    "edge-a/plugins/ranks/ranks.mv.db": "",
    "edge-a/plugins/ranks/ranks.trace.db": "",
    "edge-a/plugins/votes/data/store.bin": "SQLite format 3\0...",
    "edge-a/plugins/votes/data/icon.png": "a picture",
    "hub-a/plugins/homes/homes.db": "",
  };
  for (const [path, content] of Object.entries(files)) put(join(podsDir, path), content);
  for (let player = 0; player < 250; player++)
    put(join(podsDir, `edge-a/plugins/ranks/${player}.dat`), "");

  const pods = [pod("edge-a", "proxy"), pod("edge-gone", "proxy"), pod("hub-a", "server")];
  expect(Object.fromEntries(await readPluginFiles(podsDir, pods))).toEqual({
    edge: {
      jars: ["plugins/Ranks.jar"],
      configs: [["plugins/ranks/config.yml", "storage: h2"]],
      databases: ["plugins/ranks/ranks.mv.db", "plugins/votes/data/store.bin"],
    },
  });
});
