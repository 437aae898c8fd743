import type { Role } from "../../model/resources/pod.ts";

/** How much of the grace period is left after the hook: a server has a world to save. */
const RESERVE_SECONDS: Record<Role, number> = { proxy: 5, server: 30 };

/** Longer than the coordinator holds a request, so it ends only those to a leader that has died. */
const REQUEST_SECONDS = 30;

/**
 * Holds back SIGTERM until the coordinator says that the pod has drained, or time is short. The
 * token is read for each request because the kubelet renews it, and is piped to stay out of `ps`.
 */
export function preStopCommand(role: Role, graceSeconds: number): string[] {
  const waitSeconds = graceSeconds - Math.min(RESERVE_SECONDS[role], Math.ceil(graceSeconds / 2));
  const script = `end=$(($(date +%s) + ${waitSeconds}))
while left=$((end - $(date +%s))); [ "$left" -gt 0 ]; do
  status=$(echo "Authorization: Bearer $(cat "$USHER_TOKEN_FILE")" |
    curl --silent --output /dev/null --write-out '%{http_code}' --header @- --noproxy '*' \\
      --connect-timeout 2 --max-time $((left < ${REQUEST_SECONDS} ? left : ${REQUEST_SECONDS})) \\
      \${USHER_CA_FILE:+--cacert "$USHER_CA_FILE"} "$USHER_COORDINATOR_URL/v1/self/drained")
  [ "$status" = 200 ] && break
  sleep 1
done`;
  return ["sh", "-c", script];
}
