import { expect, test } from "vitest";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { clusterContract } from "../../test/contract/cluster-contract.ts";
import { EmbeddedStore } from "./store.ts";

const createStore = () => new EmbeddedStore(systemRuntime(silentLogger));

let namespaces = 0;
clusterContract(() => ({
  cluster: createStore(),
  createNamespace: async () => `contract-${++namespaces}`,
}));

test("only the newest thousand events are kept", async () => {
  const store = createStore();
  for (let index = 1; index <= 1_002; index++)
    await store.create({
      apiVersion: "v1",
      kind: "Event",
      metadata: { namespace: "minecraft", name: `e${index}` },
    });
  expect(store.all("Event")).toHaveLength(1_000);
  expect(store.all("Event")[0].metadata.name).toBe("e3");
});
