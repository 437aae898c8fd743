import { expect, test } from "vitest";
import { rolloutOf } from "./rollout.ts";

const holding = (...types) => types.map((type) => ({ type, status: "True", reason: type }));
const restarted = { annotations: { "usher.cloud/restarts": "1" } };

function stateOf({ metadata = {}, status = {}, networkGeneration = 1 }) {
  const group = {
    kind: "ServerGroup",
    metadata: { name: "hub", generation: 1, ...metadata },
    spec: { networkRef: { name: "main" } },
    status: { observedGeneration: 1, conditions: holding("Ready"), ...status },
  };
  const network = {
    metadata: { name: "main", generation: networkGeneration },
    status: { observedGeneration: 1 },
  };
  return rolloutOf(group, [network]).state;
}

test.each([
  ["at rest", "Complete", {}],
  ["just edited", "Unobserved", { metadata: { generation: 2 } }],
  ["just restarted", "Unobserved", { metadata: restarted }],
  ["past its restart", "Complete", { metadata: restarted, status: { observedRestarts: "1" } }],
  ["whose Network was just edited", "Unobserved", { networkGeneration: 2 }],
  ["stale but paused", "Progressing", { status: { conditions: holding("Ready", "Reconciling") } }],
  ["with players on old pods", "Deferred", { status: { changeover: "Deferred" } }],
  ["Deferred but not Ready", "Progressing", { status: { changeover: "Deferred", conditions: [] } }],
  ["that is refused", "Stalled", { status: { conditions: holding("Stalled") } }],
  [
    "whose refused spec was just mended",
    "Unobserved",
    { metadata: { generation: 2 }, status: { conditions: holding("Stalled") } },
  ],
])("a group %s is %s", (_, state, given) => {
  expect(stateOf(given)).toBe(state);
});
