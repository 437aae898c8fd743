import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { expect } from "vitest";
import { parse } from "yaml";
import { hasExited } from "../../model/resources/pod.ts";
import type { ClusterNetwork } from "../support/control-plane/cluster-network.ts";
import { test } from "../support/control-plane/fixtures.ts";
import type { Installation } from "../support/control-plane/installation.ts";
import { diskOf } from "../support/control-plane/volumes.ts";
import { expectSoon } from "../support/e2e.ts";
import { until } from "../support/until.ts";

const EXAMPLES = "deploy/examples/maintenance";
const SURVIVAL = { type: "Persistent", storage: { size: "2Gi" }, wake: { cooldownSeconds: 0 } };
const shapeWith = (change?: object) => ({
  servers: { hub: {}, survival: { ...SURVIVAL, ...change } },
});

/** A running world with a castle in it, and a list of the pods that have had it at the same time. */
async function startWorld(
  { plane, cluster }: Installation,
  network: ClusterNetwork,
  metadata?: object,
) {
  const { namespace } = network;
  const disk = (claim: string) => ({
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name: `${namespace}-${claim}` },
    spec: {
      accessModes: ["ReadWriteOnce"],
      capacity: { storage: "50Gi" },
      claimRef: { namespace, name: claim },
      hostPath: { path: join(plane.directory, "disks", namespace, claim) },
    },
  });
  await plane.apply(disk("world-survival-0"), disk("backups"));
  await network.start({ ...shapeWith(), metadata });
  const data = await diskOf(cluster, namespace, "world-survival-0");
  const level = join(data, "world", "level.dat");
  mkdirSync(join(data, "world"));
  writeFileSync(level, "a castle");

  const phase = () => network.find("Server", "survival-0")?.status?.phase;
  return {
    data,
    level,
    reaches: (wanted?: string) => until(`the world to be ${wanted}`, () => phase() === wanted),
    holders: network.history(() =>
      network
        .all("Pod")
        .filter(
          (pod) => !hasExited(pod) && JSON.stringify(pod.spec.volumes).includes("world-survival-0"),
        )
        .map(({ metadata: { name } }) => name.split("-")[0])
        .join(" and "),
    ),
    run: (line: string) =>
      promisify(execFile)(process.execPath, [
        "bin/usher.js",
        "--kubeconfig",
        plane.kubeconfig,
        "-n",
        namespace,
        ...line.split(" "),
      ]).then(({ stdout }) => stdout),
  };
}

test("a world survives a roll, sleep, a scale-down, and its group", async ({ usher, network }) => {
  const tracked = { labels: { "app.kubernetes.io/instance": "tracked-by-argo" } };
  const { data, level, reaches, run } = await startWorld(usher, network, tracked);
  // Each new server is given this file, so finding it shows that it ran on the same disk.
  const startsOnSameDisk = async (start: () => Promise<unknown>) => {
    rmSync(join(data, "eula.txt"));
    await start();
    await until("a server to start on the disk", () => existsSync(join(data, "eula.txt")));
    await reaches("Ready");
    expect(readFileSync(level, "utf8")).toBe("a castle");
  };

  await startsOnSameDisk(() => network.apply(shapeWith({ maxPlayers: 7 })));
  expect(readFileSync(join(data, "server.properties"), "utf8")).toContain("max-players=7");

  await run("stop survival-0");
  await reaches("Sleeping");
  await expectSoon(() => network.find("Pod", "survival-0")).toBeUndefined();
  await network.kubectl(
    `annotate server survival-0 usher.cloud/maintenance=${new Date().toISOString()}`,
  );
  const [, granted] = /--for='(.*)'/.exec(readFileSync("docs/worlds.md", "utf8"))!;
  await usher.plane.kubectl([
    "wait",
    "-n",
    network.namespace,
    "server/survival-0",
    `--for=${granted}`,
  ]);
  await network.kubectl("annotate server survival-0 usher.cloud/maintenance-");
  await until(
    "the lock to be free",
    () => !JSON.stringify(network.all("Server")).includes("holds the world"),
  );
  await startsOnSameDisk(async () =>
    expect(await run("wake survival")).toBe("survival-0 is waking\nsurvival-0 is Ready\n"),
  );

  await network.apply(shapeWith({ replicas: 0 }));
  await reaches(undefined);
  await startsOnSameDisk(() => network.apply(shapeWith()));

  await network.kubectl("delete servergroup survival");
  expect(await run("get worlds")).toMatch(/survival-0 +survival +Unused +world-survival-0 +2Gi/);
  await startsOnSameDisk(() => network.apply());

  await expect(network.apply(shapeWith({ storage: { size: "1Gi" } }))).rejects.toThrow(
    "cannot be made smaller",
  );
  expect(await network.kubectl("get pvc -o json")).not.toMatch(/tracked-by-argo|ownerReferences/);
});

test("the example Jobs back up and restore a world, and never share it", async ({
  usher,
  network,
}) => {
  const { data, level, reaches, holders, run } = await startWorld(usher, network);
  await network.kubectl(`apply -f ${EXAMPLES}/claim.yaml`);
  const create = (example: string, edit = (_job) => {}) => {
    const job = parse(readFileSync(`${EXAMPLES}/${example}.yaml`, "utf8"));
    edit(job);
    return network.kubectl("create -f - -o jsonpath={.metadata.name}", JSON.stringify(job));
  };
  const outcomeOf = (name: string) =>
    until(`Job ${name} to end`, async () => {
      const { status } = (await usher.cluster.get("Job", network.namespace, name))!;
      return status?.conditions?.find(({ type }) => type === "Complete" || type === "Failed")?.type;
    });
  await expect(create("backup", ({ spec }) => delete spec.suspend)).rejects.toThrow(
    "needs suspend: true",
  );

  const secretOnDisk = () =>
    parse(readFileSync(join(data, "config/paper-global.yml"), "utf8")).proxies.velocity.secret;
  const secret = secretOnDisk();

  // The server is first, and stops for the Job.
  expect(await outcomeOf(await create("backup"))).toBe("Complete");
  await reaches("Ready");
  writeFileSync(level, "a crater");

  // A Job is first, and the server and the other Jobs wait for it.
  const backups = await diskOf(usher.cluster, network.namespace, "backups");
  await create("backup", ({ metadata, spec }) => {
    metadata.generateName = "a-";
    spec.template.spec.containers[0].command = [
      "sh",
      "-c",
      'until [ -e "$BACKUPS/go" ]; do sleep 0.1; done',
    ];
  });
  await until("the Job to have the world", () => holders.at(-1) === "a");
  await expect(run("wake survival-0")).rejects.toThrow("survival-0 is under maintenance");
  const whole = readFileSync(join(backups, "survival-0-latest.tar.gz"));
  expect(gunzipSync(whole).includes(secret)).toBe(false);
  writeFileSync(join(backups, "cut.tar.gz"), whole.subarray(0, -20));
  const doomed = await Promise.all(
    ["cut.tar.gz", "missing.tar.gz"].map((archive) =>
      create("restore", ({ spec }) => (spec.template.spec.containers[0].env[0].value = archive)),
    ),
  );
  // Its name puts it last, so what it replaces is what the others left.
  const sound = await create("restore", ({ metadata }) => (metadata.generateName = "z-"));
  writeFileSync(join(backups, "go"), "");
  expect(await Promise.all([...doomed, sound].map(outcomeOf))).toEqual([
    "Failed",
    "Failed",
    "Complete",
  ]);
  await reaches("Ready");
  expect(readFileSync(level, "utf8")).toBe("a castle");
  expect(secretOnDisk()).toBe(secret);
  const kept = readdirSync(data).filter((name) => name.startsWith(".restore-"));
  expect(
    kept.map((name) => readFileSync(join(data, name, "replaced/world/level.dat"), "utf8")),
  ).toEqual(["a crater"]);
  expect(holders.filter(Boolean).join(", ")).toBe(
    "survival, backup, survival, a, restore, restore, z, survival",
  );
});
