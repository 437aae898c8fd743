// The panel offers no button that the operator would refuse.
import { expect, test } from "vitest";
import { grantsOf } from "../../model/api/rights.ts";
import { groupPage, memberPage, releasesPart } from "../../panel/details.ts";
import { Surveys } from "../../panel/survey.ts";
import type { Sim } from "./world/sim.ts";
import { start } from "./world/world-steps.ts";

async function subjectOf({ services, clock, namespace }: Sim) {
  const coordinator = services.coordinator!;
  const survey = await new Surveys({ coordinator, clock }).of(namespace);
  return { coordinator, namespace, survey, grants: grantsOf("admin") };
}

async function steeringOf(sim: Sim, group: string): Promise<string[]> {
  const { offers } = await sim.answerTo(releasesPart(group, await subjectOf(sim)));
  return [...groupPage(group, await subjectOf(sim)).offers, ...offers]
    .filter(({ field }) => !field)
    .map(({ label }) => label);
}

test("a roll is steered only in the ways that are open", async () => {
  const sim = await start({}, { probation: true });
  await sim.join();
  await sim.join({ to: "survival" });
  expect(await steeringOf(sim, "hub")).toEqual(["Restart"]);

  for (const group of ["hub", "survival"]) await sim.edit(group, { image: "server:2" });
  await sim.pass(40);
  expect(await steeringOf(sim, "hub")).toContain("Abort");
  expect(await steeringOf(sim, "survival")).toEqual(["Pause", "Undo", "Restart"]);

  await sim.command({ verb: "abort", name: "hub" });
  await sim.pass(5);
  expect(await steeringOf(sim, "hub")).toEqual(["Retry", "Undo"]);
});

test("a release that is through can be undone, a fallback is not stopped, and scaling is shown", async () => {
  const scaling = { minReplicas: 1, maxReplicas: 3, playersPerProxy: 50 };
  const sim = await start({}, { edge: { replicas: undefined, scaling } });
  const stops = async () =>
    memberPage("survival-0", await subjectOf(sim)).offers.map(({ label }) => label);
  expect(await stops()).toContain("Stop");
  await sim.edit("hub", { image: "server:2", routing: { fallbackGroups: ["survival"] } });
  await sim.settle();
  await sim.until(() => sim.releases("hub")[0].stage === "Good", 3_600, 5);

  expect(await steeringOf(sim, "hub")).toEqual(["Restart", "Undo"]);
  expect(await stops()).not.toContain("Stop");
  expect(groupPage("edge", await subjectOf(sim)).card.summary).toContain("scales from 1 to 3");
});

test("a group that is applied from Git is not undone", async () => {
  const sim = await start();
  await sim.join({ to: "survival" });
  const labels = { "kustomize.toolkit.fluxcd.io/name": "apps" };
  await sim.edit("survival", { image: "server:2" });
  await sim.store.patch(sim.group("survival"), { metadata: { labels } });
  await sim.pass(40);

  expect(await steeringOf(sim, "survival")).toEqual(["Pause", "Restart"]);
});

test("a server with the old forwarding secret is not unretired", async () => {
  const sim = await start();
  await sim.command({ verb: "rotateSecret" });
  const retiring = () =>
    sim.services
      .coordinator!.state(sim.namespace)
      .serversAt("hub")
      .find(({ phase, leaveReason }) => phase === "Retiring" && leaveReason === "Rotation");
  await sim.until(() => retiring() !== undefined, 600, 0.01);

  const { offers } = memberPage(retiring().name, await subjectOf(sim));
  expect(offers.map(({ label }) => label)).toEqual(["Close the door", "Send everyone"]);
});
