import type { Access } from "../../model/api/caller.ts";
import { API_GROUP } from "../../model/resources/meta.ts";
import type { ApiClient } from "./api-client.ts";
import type { TokenHolder } from "./token-review.ts";

const API_VERSION = "authorization.k8s.io/v1";
const DEADLINE_MS = 4_000;
const VERB: Record<Access, string> = { read: "get", write: "create" };

/** Whether RBAC gives an account that access to the network in its own namespace. */
export type ReviewAccess = (holder: TokenHolder, access: Access) => Promise<boolean>;

/** Asks about `networks/api`, which the API server does not serve: it exists only in roles. */
export function accessReviewer(api: ApiClient): ReviewAccess {
  return async ({ namespace, account, groups }, access) => {
    const { status } = await api.call<{ status: { allowed: boolean } }>({
      method: "POST",
      path: `/apis/${API_VERSION}/subjectaccessreviews`,
      body: {
        apiVersion: API_VERSION,
        kind: "SubjectAccessReview",
        spec: {
          user: `system:serviceaccount:${namespace}:${account}`,
          groups,
          resourceAttributes: {
            namespace,
            verb: VERB[access],
            group: API_GROUP,
            resource: "networks",
            subresource: "api",
          },
        },
      },
      deadlineMs: DEADLINE_MS,
    });
    return status.allowed;
  };
}
