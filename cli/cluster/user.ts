import type { ClusterTarget } from "./target.ts";

const API_VERSION = "authentication.k8s.io/v1";

/** Who the cluster takes the user for. If it will not say, the kubeconfig's own name for them. */
export async function userOf({ api, config }: ClusterTarget): Promise<string> {
  const review = await api
    .call<{ status?: { userInfo?: { username?: string } } }>({
      method: "POST",
      path: `/apis/${API_VERSION}/selfsubjectreviews`,
      body: { apiVersion: API_VERSION, kind: "SelfSubjectReview" },
    })
    .catch(() => undefined);
  return review?.status?.userInfo?.username ?? config.getCurrentUser()?.name ?? "unknown";
}
