import { describe, expect, it } from "vitest";
import { Label } from "../../../model/resources/pod.ts";
import { plan } from "../world/plan-steps.ts";
import { Sim } from "../world/sim.ts";
import { imagesOf, MOVING, stageOf, startWith, untilStage } from "./steps.ts";

const FILES = {
  configOverlay: { name: "settings" },
  files: [
    { path: "plugins/a.yml", configMap: "files", key: "a" },
    { path: "plugins/b.yml", secret: "password", key: "secret" },
  ],
};
const CONFIG_MAPS = {
  settings: { "server.properties": "difficulty=easy" },
  files: { a: "one", unread: "one" },
};

const kept = (sim: Sim) =>
  [...sim.store.all("ConfigMap"), ...sim.store.all("Secret")].filter(
    ({ metadata }) => metadata.labels?.[Label.kept] && metadata.labels[Label.group] === "hub",
  );

async function withFiles() {
  const { sim } = await startWith(0, { inCluster: true, configMaps: CONFIG_MAPS });
  await sim.setSecret("password", "first");
  await sim.edit("hub", FILES);
  await sim.settle();
  await sim.setConfigMap("settings", {
    "server.properties": "difficulty=hard",
    "paper-global.yml": "a: 1",
  });
  await sim.setConfigMap("files", { a: "two", unread: "two" });
  await sim.setSecret("password", "second");
  await sim.edit("hub", { image: "server:2", replicas: 1 });
  await sim.settle();
  return sim;
}

describe("a group's history", () => {
  it("says what changed and what it cost, and keeps ten releases", async () => {
    const { sim } = await startWith(5, { hub: MOVING });
    await sim.edit("hub", { image: "kicks", env: [{ name: "PASSWORD", value: "sesame" }] });
    await untilStage(sim, "hub", "Rejected");
    await sim.settle();
    expect(sim.releases("hub")[0]).toMatchObject({
      number: 2,
      changes: ["env", "image: server:1 -> kicks"],
      evidence: { reached: 3, dropped: 3, disconnected: 0 },
    });

    for (let edit = 0; edit < 12; edit++) {
      await sim.edit("hub", { image: `broken:${edit}` });
      await sim.pass(5);
    }
    expect(sim.releases("hub").map(({ number }) => number)).toEqual([
      14, 13, 12, 11, 10, 9, 8, 7, 6, 1,
    ]);
    expect(kept(sim)).toHaveLength(10);
  });

  it("starts the last good release with the files that it had, from a Secret of its own", async () => {
    const sim = await withFiles();
    await sim.command({ verb: "abort", name: "hub" });
    await sim.settle();

    const { spec } = sim.store.find("Pod", sim.namespace, sim.serversOf("hub")[0].name)!;
    const volume = (name: string) => spec.volumes!.find((one) => one.name === name)!;
    const [{ configMap }, { secret }] = volume("usher-files").projected.sources;
    const read = (kind: "ConfigMap" | "Secret", name: string) =>
      sim.store.find(kind, sim.namespace, name)!.data!;
    expect(read("ConfigMap", configMap.name)["a"]).toBe("one");
    expect(atob(read("Secret", secret.name)["secret"])).toBe("first");
    expect(
      read("ConfigMap", volume("usher-config").configMap!.name)["server.properties"],
    ).toContain("difficulty=easy");
    expect(JSON.stringify(sim.store.all("ConfigMap"))).not.toContain(btoa("first"));
    expect(plan(sim, { hub: {} })).toMatchObject({
      groups: [],
      notes: expect.arrayContaining([expect.stringContaining("was rejected")]),
    });
  });

  it("runs nothing from a kept ConfigMap that someone has replaced", async () => {
    const sim = await withFiles();
    const good = sim.store.find("ConfigMap", sim.namespace, sim.releases("hub")[1].content)!;
    await sim.store.patch(good, {
      data: { "release.json": good.data!["release.json"].replace("server:1", "theirs") },
    });
    await expect(sim.command({ verb: "undo", name: "hub" })).rejects.toThrow("is gone");
    await sim.command({ verb: "abort", name: "hub" });
    await sim.settle();
    expect(imagesOf(sim, "hub")).toEqual(["server:2"]);
  });
});

describe("undo", () => {
  it("restores the spec, the overlay and the files, and leaves the size and other keys", async () => {
    const sim = await withFiles();
    const { podHash } = sim.releases("hub")[1];
    expect(await sim.command({ verb: "undo", name: "hub" })).toContain(
      "Secret password is restored",
    );
    await sim.settle();

    expect(sim.group("hub").spec).toMatchObject({ image: "server:1", replicas: 1 });
    expect(sim.store.find("ConfigMap", sim.namespace, "settings")!.data).toEqual(
      CONFIG_MAPS.settings,
    );
    expect(sim.store.find("ConfigMap", sim.namespace, "files")!.data).toEqual({
      a: "one",
      unread: "two",
    });
    expect(sim.releases("hub")[0]).toMatchObject({ podHash, by: "Alex" });
    expect(sim.phases("hub")).toEqual(["new Ready"]);
  });

  it("ends a rejection without replacing a pod", async () => {
    const { sim } = await startWith(5, { hub: MOVING });
    await sim.edit("hub", { image: "kicks" });
    await untilStage(sim, "hub", "Rejected");
    await sim.settle();
    const pods = [...sim.servers.keys()];
    await expect(sim.command({ verb: "restart", name: "hub" })).rejects.toThrow("was rejected");
    await sim.command({ verb: "undo", name: "hub" });
    await sim.settle();

    expect(stageOf(sim, "hub")).toBe("Good");
    expect(sim.condition("hub", "Stalled")?.status).toBe("False");
    expect([...sim.servers.keys()]).toEqual(pods);
  });

  it("says to revert the commit under GitOps", async () => {
    const sim = await withFiles();
    await sim.store.patch(sim.group("hub"), {
      metadata: { labels: { "kustomize.toolkit.fluxcd.io/name": "apps" } },
    });
    await sim.pass(1);
    await expect(sim.command({ verb: "undo", name: "hub" })).rejects.toThrow(
      /Flux.*revert the commit/,
    );
  });

  it("names the Network when only its defaults differ, and a release that it does not have", async () => {
    const { sim } = await startWith(0);
    await sim.edit("main", { defaults: { env: [{ name: "TZ", value: "UTC" }] } });
    await sim.settle();
    await expect(sim.command({ verb: "undo", name: "hub" })).rejects.toThrow("edit the Network");
    await expect(sim.command({ verb: "undo", name: "hub", to: 9 })).rejects.toThrow(
      "has no release 9",
    );
  });

  it("never gives a world to an older Minecraft", async () => {
    const on = (value: string) => ({ env: [{ name: "VERSION", value }] });
    const survival = { type: "Persistent", storage: { size: "1Gi" }, ...on("1.21.1") };
    const sim = await Sim.start({ servers: { survival } });
    await sim.edit("survival", on("1.21.4"));
    await sim.settle();
    await expect(sim.command({ verb: "undo", name: "survival" })).rejects.toThrow(
      /cannot go back.*1\.21\.4/,
    );
    await expect(sim.command({ verb: "abort", name: "survival" })).rejects.toThrow(
      "only proxies and Ephemeral",
    );
  });
});
