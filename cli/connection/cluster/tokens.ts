import { ClusterError } from "../../../cluster/cluster.ts";
import {
  type AccountAccess,
  accountsPath,
  CLIENT_ACCOUNTS,
} from "../../../model/api/client-accounts.ts";
import { UsherError } from "../../../model/errors.ts";
import { API_GROUP } from "../../../model/resources/meta.ts";
import { explainAccount } from "./installation.ts";
import type { ClusterTarget } from "./target.ts";

/** Kubernetes makes no token for less. */
export const SHORTEST_TOKEN_SECONDS = 600;

/** A token for the coordinator's API, good in one namespace. The cluster may shorten its life. */
export async function mintToken(
  target: ClusterTarget,
  access: AccountAccess,
  seconds = 3_600,
): Promise<{ token: string; expiresAt: string }> {
  if (seconds < SHORTEST_TOKEN_SECONDS)
    throw new UsherError("BadRequest", "a token on Kubernetes lasts at least 10 minutes");
  const { status } = await target.api
    .call<{ status: { token: string; expirationTimestamp: string } }>({
      method: "POST",
      path: `${accountsPath(target.namespace)}/${CLIENT_ACCOUNTS[access]}/token`,
      body: { spec: { audiences: [API_GROUP], expirationSeconds: seconds } },
    })
    .catch((error: unknown) => {
      if (error instanceof ClusterError) return explainAccount(target, access, error);
      throw error;
    });
  return { token: status.token, expiresAt: status.expirationTimestamp };
}
