import { expect, it } from "vitest";
import { EmbeddedStore } from "../../local/store/store.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { seededRandom } from "../../runtime/random.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { holdLeaderLabel, LEADER_LABEL } from "./leader-label.ts";

it("keeps the label on the leader's pod alone, also after a deposed leader's late write", async () => {
  const clock = new VirtualClock();
  const runtime = { clock, random: seededRandom(1), log: silentLogger };
  const store = new EmbeddedStore(runtime);
  const pod = (name) => ({ kind: "Pod", metadata: { namespace: "usher", name } });
  const deposed = await store.create(pod("old"));
  await store.create(pod("new"));
  const labelled = () =>
    store
      .all("Pod")
      .flatMap(({ metadata }) => (metadata.labels?.[LEADER_LABEL] ? metadata.name : []));

  holdLeaderLabel(store, { namespace: "usher", name: "new" }, runtime);
  await clock.advance(0);
  expect(labelled()).toEqual(["new"]);

  await store.patch(deposed, { metadata: { labels: { [LEADER_LABEL]: "true" } } });
  await clock.advance(5_000);
  expect(labelled()).toEqual(["new"]);
});
