// What Usher relies on in a Cluster. Every object here is valid Kubernetes, and whatever a real
// cluster does in its own time is awaited, so the suite holds an API server and the embedded store
// to the same behaviour.
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import type { Cluster } from "../../cluster/cluster.ts";
import { typeMeta } from "../../model/resources/kinds.ts";
import { ownerReference } from "../../model/resources/meta.ts";

const EVENTUALLY = { timeout: 25_000 };
const FINALIZER = "usher.cloud/contract";

export interface Subject {
  cluster: Cluster;
  /** Makes an empty namespace that admits pods, and in which no operator or kubelet acts. */
  createNamespace(): Promise<string>;
}

export function clusterContract(connect: () => Subject | Promise<Subject>): void {
  let subject: Subject, cluster: Cluster, namespace: string;

  beforeEach(async () => {
    subject = await connect();
    ({ cluster } = subject);
    namespace = await subject.createNamespace();
  });

  const createServer = (metadata = {}) =>
    cluster.create({
      ...typeMeta("Server"),
      metadata: { namespace, name: "hub-1", ...metadata },
      spec: { groupRef: { name: "hub" }, podHash: "0123456789", retire: false, hold: false },
    });
  const createPod = (spec = {}) =>
    cluster.create({
      ...typeMeta("Pod"),
      metadata: { namespace, name: "edge-1" },
      spec: {
        containers: [{ name: "proxy", image: "itzg/mc-proxy" }],
        terminationGracePeriodSeconds: 300,
        ...spec,
      },
    });
  const read = ({ kind, metadata }) => cluster.get(kind, metadata.namespace, metadata.name);
  const expectGone = (object) => expect.poll(() => read(object), EVENTUALLY).toBeUndefined();
  const expectRefusal = (write, reason) => expect(write).rejects.toMatchObject({ reason });
  const label = (value) => ({ metadata: { labels: { tier: value } } });

  describe("identity", () => {
    test("a new object gets a UID, a version, a generation and a time", async () => {
      const server = await createServer();
      expect(server.metadata).toMatchObject({
        uid: expect.stringMatching(/./),
        resourceVersion: expect.stringMatching(/./),
        generation: 1,
        creationTimestamp: expect.stringMatching(/^\d{4}-\d\d-\d\dT/),
      });
      expect(await read(server)).toEqual(server);
    });

    test("generateName completes a name, differently each time", async () => {
      const generated = { name: undefined, generateName: "hub-" };
      const [first, second] = [await createServer(generated), await createServer(generated)];
      expect(first.metadata.name).toMatch(/^hub-[a-z0-9]{5}$/);
      expect(second.metadata.name).not.toBe(first.metadata.name);
    });

    test("a name is taken once in a namespace, and a list keeps to the one it asks for", async () => {
      const here = await createServer();
      await expectRefusal(createServer(), "AlreadyExists");
      const there = await createServer({ namespace: await subject.createNamespace() });
      expect(await cluster.list("Server", namespace)).toEqual([here]);
      expect(await cluster.list("Server", undefined)).toEqual(
        expect.arrayContaining([here, there]),
      );
    });

    test("a write finds no object that is gone, and never reaches its successor", async () => {
      const old = await createServer();
      expect(await cluster.delete(old)).toBeUndefined();
      await expectRefusal(cluster.patch(old, label("a")), "NotFound");
      await expectRefusal(cluster.delete(old), "NotFound");

      const successor = await createServer();
      expect(successor.metadata.uid).not.toBe(old.metadata.uid);
      await expectRefusal(cluster.patch(old, label("a")), "Conflict");
      await expectRefusal(cluster.setStatus(old, { phase: "Failed" }), "Conflict");
      await expectRefusal(cluster.delete(old), "Conflict");
      expect(await read(successor)).toEqual(successor);
    });
  });

  describe("versions", () => {
    test("a patch merges, and null removes", async () => {
      const server = await createServer({ labels: { tier: "a", zone: "b" } });
      const patched = await cluster.patch(server, { ...label(null), spec: { hold: true } });
      expect(patched.metadata.labels).toEqual({ zone: "b" });
      expect(patched.spec).toEqual({ ...server.spec, hold: true });
    });

    test("every change moves the version, and only one to the spec the generation", async () => {
      const created = await createServer();
      const labelled = await cluster.patch(created, label("a"));
      const reported = await cluster.setStatus(labelled, { phase: "Ready" });
      const retired = await cluster.patch(reported, { spec: { retire: true } });
      const steps = [created, labelled, reported, retired].map(({ metadata }) => metadata);
      expect(new Set(steps.map(({ resourceVersion }) => resourceVersion)).size).toBe(4);
      expect(steps.map(({ generation }) => generation)).toEqual([1, 1, 1, 2]);
    });

    test("a write that changes nothing moves nothing", async () => {
      // The first patch to a Server also clears its field managers.
      const held = await cluster.patch(await createServer(), { spec: { hold: true } });
      const server = await cluster.setStatus(held, { phase: "Ready" });
      expect(await cluster.patch(server, { spec: { hold: true } })).toEqual(server);
      expect(await cluster.setStatus(server, server.status)).toEqual(server);
    });

    test("an outdated view may patch, but not conditionally, and may not set the status", async () => {
      const outdated = await createServer();
      await cluster.patch(outdated, label("a"));
      await expectRefusal(cluster.patch(outdated, label("b"), { ifUnchanged: true }), "Conflict");
      await expectRefusal(cluster.delete(outdated, { ifUnchanged: true }), "Conflict");
      await expectRefusal(cluster.setStatus(outdated, { phase: "Ready" }), "Conflict");
      expect(await cluster.patch(outdated, label("c"))).toMatchObject(label("c"));
    });

    test("a status is replaced whole, and no patch touches it", async () => {
      const counted = await cluster.setStatus(await createServer(), { phase: "Ready", players: 3 });
      const unknown = await cluster.setStatus(counted, { phase: "Ready" });
      expect(unknown.status).not.toHaveProperty("players");
      const patched = await cluster.patch(unknown, { status: { phase: "Failed" } });
      expect(patched.status.phase).toBe("Ready");
    });
  });

  describe("a watch", () => {
    function watchServers() {
      const heard: string[] = [];
      const describeOne = ({ metadata }) => `${metadata.name} ${metadata.labels?.tier}`;
      const cancel = cluster.watch("Server", namespace, {
        listed: (items) => heard.push(`listed ${items.map(describeOne).join()}`),
        changed: (server) => heard.push(`changed ${describeOne(server)}`),
        removed: (server) => heard.push(`removed ${describeOne(server)}`),
      });
      onTestFinished(cancel);
      return { heard, cancel, expectHeard: () => expect.poll(() => heard, EVENTUALLY) };
    }

    test("lists first, then tells each change to its kind and namespace in order", async () => {
      const server = await createServer({ labels: { tier: "a" } });
      const { expectHeard } = watchServers();
      await expectHeard().toHaveLength(1);

      await createPod();
      await createServer({ namespace: await subject.createNamespace() });
      await createServer({ name: "hub-2", labels: { tier: "b" } });
      await cluster.delete(await cluster.patch(server, label("c")));
      await expectHeard().toEqual([
        "listed hub-1 a",
        "changed hub-2 b",
        "changed hub-1 c",
        "removed hub-1 c",
      ]);
    });

    test("tells nothing once it is cancelled", async () => {
      const [cancelled, witness] = [watchServers(), watchServers()];
      await cancelled.expectHeard().toHaveLength(1);
      await witness.expectHeard().toHaveLength(1);
      cancelled.cancel();
      await createServer();
      await witness.expectHeard().toHaveLength(2);
      expect(cancelled.heard).toHaveLength(1);
    });
  });

  describe("deletion", () => {
    test("a finalizer keeps an object, marked, until it is taken off", async () => {
      const marked = await cluster.delete(await createServer({ finalizers: [FINALIZER] }));
      expect(marked.metadata.deletionTimestamp).toBeDefined();
      expect(await cluster.delete(marked)).toEqual(marked);

      await cluster.patch(marked, { metadata: { finalizers: null } });
      await expectGone(marked);
    });

    test("what an object owns goes with it, at any depth, as far as finalizers allow", async () => {
      const ownedBy = (owner) => ({ ownerReferences: [ownerReference(owner)] });
      const owner = await createServer({ name: "owner" });
      const child = await createServer({ name: "child", ...ownedBy(owner) });
      const grandchild = await createServer({ name: "grandchild", ...ownedBy(child) });
      const kept = await createServer({ name: "kept", finalizers: [FINALIZER], ...ownedBy(owner) });
      const stranger = await createServer({ name: "stranger" });

      await cluster.delete(owner);
      await expectGone(child);
      await expectGone(grandchild);
      await expect.poll(() => read(kept), EVENTUALLY).toHaveProperty("metadata.deletionTimestamp");
      expect(await read(stranger)).toEqual(stranger);
    });

    test("a pod on a node has its grace period, which can be cut short but not drawn out", async () => {
      const pod = await createPod({ nodeName: "node-1" });
      const graceAfter = async (options) =>
        (await cluster.delete(pod, options)).metadata.deletionGracePeriodSeconds;
      expect(await graceAfter({})).toBe(300);
      expect(await graceAfter({ graceSeconds: 600 })).toBe(300);
      const deadlineMs = async () => Date.parse((await read(pod)).metadata.deletionTimestamp);
      const firstDeadlineMs = await deadlineMs();
      expect(await graceAfter({ graceSeconds: 200 })).toBe(200);
      expect(await deadlineMs()).toBe(firstDeadlineMs - 100_000);

      expect(await cluster.delete(pod, { graceSeconds: 0 })).toBeUndefined();
      await expectGone(pod);
    });

    test("a pod that is on no node goes at once", async () => {
      const pod = await createPod({ schedulerName: "nobody" });
      expect(await cluster.delete(pod)).toBeUndefined();
      await expectGone(pod);
    });

    test("a pod that has ended goes at once", async () => {
      const pod = await cluster.setStatus(await createPod({ nodeName: "node-1" }), {
        phase: "Failed",
      });
      expect(await cluster.delete(pod)).toBeUndefined();
      await expectGone(pod);
    });
  });
}
