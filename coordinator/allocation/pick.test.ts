import { expect, test } from "vitest";
import { pickWarm } from "./pick.ts";

const usual = {
  group: "arena",
  podHash: "new",
  generation: 1,
  phase: "Ready",
  door: "Open",
  slots: 8,
  node: "one",
  players: 0,
  claimable: { labels: {} },
};
const taken = { claimable: undefined, allocation: {} };

test.each([
  ["the first empty server", [{ players: 1 }, {}], "b"],
  ["the current spec before a stale one", [{ podHash: "old" }, {}], "b"],
  ["a stale one before none", [{ podHash: "old" }], "a"],
  ["the busiest node", [{}, { node: "two" }, { ...taken, node: "two" }], "b"],
  ["the first group that has one", [{ group: "duel" }, { podHash: "old" }], "b"],
  ["none that is too small", [{ slots: 3 }], "none"],
  ["none behind a closed door", [{ door: "Closed" }], "none"],
  ["none that the party's proxies cannot reach", [{ generation: 2 }], "none"],
  ["none yet, while a count is unknown", [{ players: "unknown" }], "unsure"],
  ["none yet, while another request holds one", [{ isReserved: true }], "unsure"],
  [
    "none yet, while the proxies learn of one",
    [{ claimable: undefined, registered: false }],
    "unsure",
  ],
])("an allocation takes %s", (_, pool, expected) => {
  const servers = pool.map((server, index) => ({ name: "abc"[index], ...usual, ...server }));
  const groups = ["arena", "duel"].map((name) => ({ name, podHash: "new" }));
  const picked = pickWarm(
    { groups, selector: undefined, generation: 1, seats: 4 },
    {
      servers,
      isReserved: ({ isReserved }) => isReserved === true,
      playersOn: ({ players }) => players,
    },
  );
  expect(picked.name ?? picked).toBe(expected);
});
