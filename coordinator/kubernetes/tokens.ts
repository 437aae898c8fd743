import { decodeJwt } from "jose";
import { type Cluster, ClusterError } from "../../cluster/cluster.ts";
import type { ReviewToken, TokenHolder } from "../../cluster/kubernetes/token-review.ts";
import { Outage } from "../../cluster/outage.ts";
import type { Authenticate, Caller } from "../../model/caller.ts";
import { UsherError } from "../../model/errors.ts";
import type { Pod } from "../../model/resources/core.ts";
import { API_GROUP } from "../../model/resources/meta.ts";
import { hasExited, type Role, roleOf } from "../../model/resources/pod.ts";
import type { Runtime } from "../../runtime/index.ts";
import { withinBudget } from "./review-budget.ts";

/** A token for this audience opens nothing at the API server, and the API server's nothing here. */
const AUDIENCE = API_GROUP;
const OWNER_KIND: Record<Role, string> = { proxy: "ProxyGroup", server: "Server" };

export interface TokenOptions {
  cluster: Pick<Cluster, "get">;
  review: ReviewToken;
  operator: { namespace: string; account: string };
}

/** Tells callers by their ServiceAccount tokens. No good verdict is kept, so none outlives a pod. */
export function serviceAccountTokens(
  { cluster, review, operator }: TokenOptions,
  { clock, log }: Runtime,
): Authenticate {
  const outage = new Outage(log, "check tokens");

  const callerFor = async ({ namespace, account, pod: bound }: TokenHolder) => {
    if (namespace === operator.namespace && account === operator.account)
      return { kind: "operator" } as const;
    // A review goes on passing for some seconds after the pod is gone.
    const pod = bound && (await cluster.get("Pod", namespace, bound.name).catch(unlessForbidden));
    const caller = pod && pod.metadata.uid === bound.uid ? podCaller(pod) : undefined;
    if (!caller)
      log.warn(
        { namespace, account, pod: bound?.name },
        "refused a token that is not that of a live proxy or server in a served namespace",
      );
    return caller;
  };

  const identify = withinBudget(async (token) => {
    try {
      const holder = await review(token, AUDIENCE);
      const caller = holder && (await callerFor(holder));
      outage.end();
      return caller;
    } catch (error) {
      outage.report(error);
      throw new UsherError("CannotAuthenticate", "the cluster cannot check tokens now; try again");
    }
  }, clock);

  return async (token, address) => (claimsAudience(token) ? identify(token, address) : undefined);
}

/** A namespace whose pods the coordinator may not read is one that it does not serve. */
function unlessForbidden(error: unknown): undefined {
  if (error instanceof ClusterError && error.reason === "Refused") return undefined;
  throw error;
}

/** Proves nothing. It spares the API server the tokens that could not pass. */
function claimsAudience(token: string): boolean {
  try {
    return [decodeJwt(token).aud].flat().includes(AUDIENCE);
  } catch {
    return false;
  }
}

/** A pod that is terminating still counts: it is draining. */
function podCaller(pod: Pod): Caller | undefined {
  const { namespace, name, uid, ownerReferences = [] } = pod.metadata;
  const role = roleOf(pod);
  if (!role || hasExited(pod)) return undefined;
  const isOwned = ownerReferences.some(
    ({ apiVersion, kind }) => apiVersion.startsWith(`${API_GROUP}/`) && kind === OWNER_KIND[role],
  );
  return isOwned ? { kind: role, namespace, name, podUid: uid } : undefined;
}
