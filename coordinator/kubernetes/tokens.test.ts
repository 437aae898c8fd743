import { UnsecuredJWT } from "jose";
import { describe, expect, it, vi } from "vitest";
import { ClusterError } from "../../cluster/cluster.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { seededRandom } from "../../runtime/random.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { CLIENT_KEPT_MS } from "./client-verdicts.ts";
import { PLACES_PER_ADDRESS, REFUSAL_KEPT_MS } from "./review-budget.ts";
import { serviceAccountTokens } from "./tokens.ts";

const token = (jti = "good", aud = "usher.cloud") => new UnsecuredJWT({ jti, aud }).encode();
const bound = { namespace: "mc", account: "default", pod: { name: "p", uid: "u1" } };

function pod(role: string | undefined, owner: string, metadata = {}, status = {}) {
  const ownerReferences = [{ apiVersion: "usher.cloud/v1alpha1", kind: owner }];
  const labels = { "usher.cloud/role": role };
  return {
    metadata: { namespace: "mc", name: "p", uid: "u1", labels, ownerReferences, ...metadata },
    spec: { containers: [] },
    status,
  };
}

function checker(holder, livePod?, rights: string[] = []) {
  const clock = new VirtualClock();
  const review = vi.fn(async (given) => (given === token() ? holder : undefined));
  const get = vi.fn(async () => livePod);
  const allows = async (_holder, access) => rights.includes(access);
  const authenticate = serviceAccountTokens(
    { cluster: { get }, review, allows, operator: { namespace: "usher", account: "operator" } },
    { clock, random: seededRandom(1), log: silentLogger },
  );
  return { authenticate, review, get, clock };
}

describe("ServiceAccount tokens", () => {
  it.each([
    ["a proxy", "proxy", pod("proxy", "ProxyGroup")],
    ["a server", "server", pod("server", "Server")],
    ["a terminating proxy", "proxy", pod("proxy", "ProxyGroup", { deletionTimestamp: "2030" })],
  ])("name the pod of %s", async (_name, kind, live) => {
    const caller = await checker(bound, live).authenticate(token());
    expect(caller).toEqual({ kind, namespace: "mc", name: "p", podUid: "u1" });
  });

  it.each([
    ["is gone", undefined],
    ["has a successor", pod("proxy", "ProxyGroup", { uid: "u2" })],
    ["has exited", pod("proxy", "ProxyGroup", {}, { phase: "Failed" })],
    ["has no role", pod(undefined, "ProxyGroup")],
    ["is a server that is labelled as a proxy", pod("proxy", "Server")],
    ["has no owner", pod("proxy", "ProxyGroup", { ownerReferences: undefined })],
  ])("are refused for a pod that %s", async (_name, live) => {
    expect(await checker(bound, live).authenticate(token())).toBeUndefined();
  });

  it("are the operator's only for its account in the system namespace", async () => {
    const callerIn = (namespace) =>
      checker({ namespace, account: "operator" }).authenticate(token());
    expect(await callerIn("usher")).toEqual({ kind: "operator" });
    expect(await callerIn("mc")).toBeUndefined();
  });

  it("are refused from a namespace that the coordinator does not serve", async () => {
    const { authenticate, get } = checker(bound);
    get.mockRejectedValue(new ClusterError("Refused", "forbidden"));
    expect(await authenticate(token())).toBeUndefined();
  });

  it("are neither passed nor refused while the API server is away", async () => {
    const { authenticate, review, get } = checker(bound, pod("server", "Server"));
    for (const call of [review, get]) {
      call.mockRejectedValueOnce(new ClusterError("Unavailable", "no route"));
      await expect(authenticate(token())).rejects.toMatchObject({ code: "CannotAuthenticate" });
    }
    expect(await authenticate(token())).toMatchObject({ kind: "server" });
  });

  it("cost no review when they are malformed, for another audience, or just refused", async () => {
    const { authenticate, review } = checker(bound);
    for (const bad of ["rubbish", token("good", "other"), token("bad"), token("bad")])
      expect(await authenticate(bad)).toBeUndefined();
    expect(review).toHaveBeenCalledTimes(1);
  });

  it("make only the address that keeps sending bad ones wait", async () => {
    const { authenticate, clock } = checker(bound, pod("server", "Server"));
    for (let n = 0; n < PLACES_PER_ADDRESS; n++) await authenticate(token(`bad-${n}`), "noisy");
    await expect(authenticate(token("one more"), "noisy")).rejects.toThrow(/too many/);
    expect(await authenticate(token(), "quiet")).toMatchObject({ kind: "server" });
    await clock.advance(REFUSAL_KEPT_MS);
    expect(await authenticate(token(), "noisy")).toMatchObject({ kind: "server" });
  });
});

describe("API clients", () => {
  const matchmaker = { namespace: "mc", account: "matchmaker" };

  it.each([
    [["read", "write"], "write"],
    [["read"], "read"],
  ])("with the rights %j may %s, in their own namespace", async (rights, access) => {
    expect(await checker(matchmaker, undefined, rights).authenticate(token())).toEqual({
      kind: "client",
      name: "system:serviceaccount:mc:matchmaker",
      access,
      namespace: "mc",
    });
  });

  it("need a right", async () => {
    expect(await checker(matchmaker).authenticate(token())).toBeUndefined();
  });

  it("only read with the read account, whatever is bound to it", async () => {
    const { authenticate } = checker({ namespace: "mc", account: "usher-api-read" }, undefined, [
      "write",
    ]);
    expect(await authenticate(token())).toMatchObject({ access: "read" });
  });

  it("may be a live pod, but never a game pod", async () => {
    const kindOf = async (live) =>
      (await checker(bound, live, ["write"]).authenticate(token()))?.kind;
    expect(await kindOf(pod(undefined, "ReplicaSet"))).toBe("client");
    expect(await kindOf(pod("server", "Server"))).toBe("server");
    expect(await kindOf(pod("proxy", "Server"))).toBeUndefined();
    expect(await kindOf(undefined)).toBeUndefined();
  });

  it("cost one review in a few seconds, and then lose a right that was taken away", async () => {
    const rights = ["read"];
    const { authenticate, review, clock } = checker(matchmaker, undefined, rights);
    await Promise.all([authenticate(token()), authenticate(token())]);
    rights.pop();
    await clock.advance(CLIENT_KEPT_MS - 1);
    expect(await authenticate(token())).toMatchObject({ kind: "client" });
    expect(review).toHaveBeenCalledTimes(1);
    await clock.advance(1);
    expect(await authenticate(token())).toBeUndefined();
  });
});
