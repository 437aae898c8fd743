import type { ApiClient } from "./api-client.ts";

const API_VERSION = "authentication.k8s.io/v1";
const DEADLINE_MS = 4_000;

/** The ServiceAccount that a token is for, and the pod that it is bound to, if any. */
export interface TokenHolder {
  namespace: string;
  account: string;
  groups?: string[];
  pod?: { name: string; uid: string };
}

/** Resolves to undefined unless the token is a ServiceAccount's, valid, and for that audience. */
export type ReviewToken = (token: string, audience: string) => Promise<TokenHolder | undefined>;

interface TokenReview {
  status: {
    authenticated?: boolean;
    audiences?: string[];
    user?: { username?: string; groups?: string[]; extra?: Record<string, string[]> };
  };
}

export function tokenReviewer(api: ApiClient): ReviewToken {
  return async (token, audience) => {
    const { status } = await api.call<TokenReview>({
      method: "POST",
      path: `/apis/${API_VERSION}/tokenreviews`,
      body: {
        apiVersion: API_VERSION,
        kind: "TokenReview",
        spec: { token, audiences: [audience] },
      },
      deadlineMs: DEADLINE_MS,
    });
    // An authenticator that knows nothing of audiences passes a token without naming one.
    if (!status.authenticated || !status.audiences?.includes(audience)) return undefined;
    const { username = "", groups, extra = {} } = status.user ?? {};
    const [, namespace, account] = /^system:serviceaccount:([^:]+):([^:]+)$/.exec(username) ?? [];
    if (!namespace || !account) return undefined;
    const [name] = extra["authentication.kubernetes.io/pod-name"] ?? [];
    const [uid] = extra["authentication.kubernetes.io/pod-uid"] ?? [];
    return { namespace, account, groups, pod: name && uid ? { name, uid } : undefined };
  };
}
