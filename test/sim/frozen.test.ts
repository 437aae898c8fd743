import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as frames from "../../agent-protocol/messages.ts";
import { decodeToCoordinator, decodeToOperator } from "../../agent-protocol/operator-link.ts";
import { Label } from "../../model/resources/pod.ts";
import { DEFINITIONS } from "../../scripts/resources/definitions.ts";
import { DELIBERATE_CHANGES } from "../frozen/changes.ts";
import { FREEZES } from "../frozen/freezes.ts";
import { surface } from "../frozen/surface.ts";
import { Sim } from "./world/sim.ts";

const today = new Set(await surface());

/** Today's services take over the objects, whose pods are running. The players have left. */
async function upgrade({ nowMs, objects }) {
  const sim = new Sim(1);
  await sim.clock.advance(nowMs - sim.clock.nowMs());
  for (const object of objects) sim.store.commit(object);
  for (const pod of sim.store.all("Pod")) sim.nodes.adopt(pod);
  await sim.pass(3);
  sim.services.startCoordinator();
  sim.services.startOperator();
  await sim.settle(90);
  return sim;
}

describe.each(FREEZES)("what version $version", ({ version, text, json }) => {
  it("offered is all still there, or was changed on purpose and has an upgrade step", () => {
    const changes = DELIBERATE_CHANGES[version] ?? [];
    const names = text("surface.txt").trimEnd().split("\n");
    expect(names.filter((name) => !today.has(name))).toEqual(
      changes.map(({ was }) => was).toSorted(),
    );
    const changelog = readFileSync("CHANGELOG.md", "utf8").replaceAll(/\s+/g, " ");
    for (const { is, step } of changes) {
      expect(today).toContain(is);
      expect(changelog).toContain(step);
    }
  });

  it.each([
    ["fromAgent", frames.encodeAgentMessage, frames.decodeAgentMessage],
    ["fromCoordinator", frames.encodeCoordinatorMessage, frames.decodeCoordinatorMessage],
  ])("sent %s is read and written the same", (direction, encode, decode) => {
    for (const { hex, message } of json("frames.json")[direction]) {
      expect(decode(Buffer.from(hex, "hex"))).toMatchObject(message);
      expect(Buffer.from(encode(message)).toString("hex")).toBe(hex);
    }
  });

  it.each([
    ["toCoordinator", decodeToCoordinator],
    ["toOperator", decodeToOperator],
  ])("sent %s is read whole", (direction, decode) => {
    for (const message of json("link.json")[direction]) {
      // The coordinator counts disconnects itself, and skips the operator's word on them.
      if (message.type === "disconnected") continue;
      // Every release takes changes, so that flag says nothing.
      const { takesChanges: _, ...meant } = message;
      expect(decode(Buffer.from(JSON.stringify(message)))).toMatchObject(meant);
    }
  });

  it("stored is still valid, and loses no field", () => {
    for (const { kind, spec, status } of json("cluster.json").objects) {
      const schemas = DEFINITIONS.find((definition) => definition.kind === kind);
      if (!schemas) continue;
      expect(schemas.spec.parse(spec)).toMatchObject(spec);
      expect(schemas.status.partial().parse(status)).toMatchObject(status);
    }
  });

  it("was rolling is finished, and nothing else is replaced", async () => {
    const { nowMs, objects } = json("cluster.json");
    const sim = await upgrade({ nowMs, objects });
    const before = (kind: string) => objects.filter((object) => object.kind === kind);
    const uids = (all) => new Set(all.map(({ metadata }) => metadata.uid));

    const groups = [...before("ProxyGroup"), ...before("ServerGroup")];
    for (const { metadata, status } of groups)
      expect(sim.group(metadata.name)).toMatchObject({ status: { podHash: status.podHash } });

    const hashes = groups.map(({ status }) => status.podHash);
    const isCurrent = ({ metadata }) => hashes.includes(metadata.labels[Label.podHash]);
    expect(before("Pod").every(isCurrent)).toBe(false);
    expect(uids(sim.store.all("Pod"))).toEqual(uids(before("Pod").filter(isCurrent)));

    for (const kind of ["Secret", "PersistentVolumeClaim"])
      expect(uids(sim.store.all(kind))).toEqual(uids(before(kind)));
    for (const { metadata, status } of before("Allocation"))
      expect(sim.allocation(metadata.name).status).toMatchObject(status);
    expect((await sim.join()).server).toMatch(/^hub-/);
  });
});
