import { describe, expect, it } from "vitest";
import { Label } from "../../model/resources/pod.ts";
import { INSTALLATION, proxyGroup } from "../../test/support/stored.ts";
import { Plan } from "./plan.ts";
import { markUdpProxies } from "./pod-marks.ts";

const group = proxyGroup({
  expose: { extraPorts: [{ name: "bedrock", port: 19132, protocol: "UDP" }] },
});

function isSelected({ phase = "Draining", marked = true, players, reasons = [] }): boolean {
  const labels = { [Label.serving]: String(phase === "Ready"), [Label.servingUdp]: String(marked) };
  const seen = { staying: reasons.map((reason) => ({ reason })) };
  const proxy = { group: "edge", phase, players, seen, pod: { metadata: { labels } } };
  const plan = new Plan(0);
  markUdpProxies([proxy], { proxyGroups: [group], installation: INSTALLATION }, plan);
  return (plan.actions[0]?.patch.metadata.labels ?? labels)[Label.servingUdp] === "true";
}

describe("the UDP Service", () => {
  it("takes a proxy once it serves, and drops one that has failed", () => {
    expect(isSelected({ phase: "Starting", marked: false, players: 0 })).toBe(false);
    expect(isSelected({ phase: "Ready", marked: false, players: 0 })).toBe(true);
    expect(isSelected({ phase: "Failed", players: "unknown" })).toBe(false);
  });

  it("keeps a leaving proxy until its last Bedrock player has gone", () => {
    expect(isSelected({ players: 2, reasons: ["TooOld", "Bedrock"] })).toBe(true);
    expect(isSelected({ players: 1, reasons: ["TooOld"] })).toBe(false);
  });

  it("keeps a leaving proxy while any player's client is unknown", () => {
    expect(isSelected({ players: "unknown" })).toBe(true);
    expect(isSelected({ players: 2, reasons: ["Queued"] })).toBe(true);
    expect(isSelected({ players: 1, reasons: ["TransfersOff"] })).toBe(true);
  });

  it("does not take a leaving proxy back", () => {
    expect(isSelected({ marked: false, players: "unknown" })).toBe(false);
  });
});
