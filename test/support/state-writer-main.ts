// Writes a state directory as `usher up` does, without pause, and prints each revision once it is saved.
import { writeSync } from "node:fs";
import { StateDir } from "../../local/state/state-dir.ts";
import { applyManifest } from "../../local/store/apply.ts";
import { StateFile } from "../../local/store/state-file.ts";
import { Storage } from "../../local/store/storage.ts";
import { EmbeddedStore } from "../../local/store/store.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";

const stateDir = new StateDir(process.argv[2]);
const file = new StateFile(stateDir.stateFile);
const padding = "x".repeat(20_000);

writeSync(1, "0\n");
stateDir.lock();
const store = new EmbeddedStore(systemRuntime(silentLogger), file.load());
const run = { bind: "127.0.0.1", practice: true, coordinatorPort: 1, agent: "" };
const storage = new Storage(store, stateDir, () => run);
if (store.everything().length > 0) storage.saveAll();
for (let revision = Number(store.all("ConfigMap")[0]?.data["revision"] ?? 0) + 1; ; revision++) {
  const entries = ["a", "b", "c", "d", "e"].map((name) => ({
    document: {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name },
      data: { revision: String(revision), padding },
    },
  }));
  await applyManifest(store, "minecraft", entries);
  stateDir.api.saveToken("read", `token-${revision}-end`);
  stateDir.publish({ namespace: "minecraft", coordinatorUrl: "", token: "" });
  writeSync(1, `${revision}\n`);
}
