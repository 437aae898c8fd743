import { beforeEach, expect, test } from "vitest";
import { Label } from "../../model/resources/pod.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { EmbeddedStore } from "../store/store.ts";
import { Tokens } from "./tokens.ts";

const runtime = systemRuntime(silentLogger);
let store, tokens;

beforeEach(() => {
  store = new EmbeddedStore(runtime);
  tokens = new Tokens(store, runtime.random);
});

const createPod = (name, role) =>
  store.create({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { namespace: "minecraft", name, labels: { [Label.role]: role } },
    spec: { containers: [{ name: role, image: "any" }] },
  });

test.each(["proxy", "server"])("a %s's token speaks for that pod, in that role", async (role) => {
  const pod = await createPod("pod-1", role);
  const token = tokens.issueForPod(pod);
  tokens.issueForPod(await createPod("pod-2", role));
  expect(await tokens.authenticate(token)).toEqual({
    kind: role,
    namespace: "minecraft",
    name: "pod-1",
    podUid: pod.metadata.uid,
  });
});

test("a token ends with its pod's process", async () => {
  const pod = await createPod("edge-1", "proxy");
  const token = tokens.issueForPod(pod);
  await store.setStatus(pod, { phase: "Failed" });
  expect(await tokens.authenticate(token)).toBeUndefined();
});

test("a token does not pass to a later pod of the same name", async () => {
  const pod = await createPod("edge-1", "proxy");
  const token = tokens.issueForPod(pod);
  await store.delete(pod);
  await createPod("edge-1", "proxy");
  expect(await tokens.authenticate(token)).toBeUndefined();
});

test("the user's token is a client's, and good only for the run that issued it", async () => {
  const token = tokens.issueForUser();
  expect(await tokens.authenticate(token)).toMatchObject({ kind: "client" });
  expect(await tokens.authenticate(token.slice(1))).toBeUndefined();
  expect(await new Tokens(store, runtime.random).authenticate(token)).toBeUndefined();
});
