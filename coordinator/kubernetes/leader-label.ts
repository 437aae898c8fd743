import type { KubernetesCluster } from "../../cluster/kubernetes/driver.ts";
import { Outage } from "../../cluster/outage.ts";
import type { Pod } from "../../model/resources/core.ts";
import { Alarm } from "../../runtime/alarm.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";

/** The coordinator's Service selects this. */
export const LEADER_LABEL = "usher.cloud/leader";
const COORDINATORS = "app.kubernetes.io/component=coordinator";
const CHECK_EVERY_MS = 5_000;
const RETRY_MS = 500;

/**
 * Keeps the label on one pod and off the other coordinators. It looks again and again, because the
 * last write of a deposed leader can arrive late.
 */
export function holdLeaderLabel(
  cluster: Pick<KubernetesCluster, "list" | "patch">,
  { namespace, name }: { namespace: string; name: string },
  { clock, log }: Runtime,
): Cancel {
  const outage = new Outage(log, "point the Service at this pod");
  let stopped = false;

  const relabel = async () => {
    const pods = await cluster.list("Pod", namespace, { labelSelector: COORDINATORS });
    const wanted = (pod: Pod) => (pod.metadata.name === name ? "true" : null);
    await Promise.all(
      pods
        .filter((pod) => (pod.metadata.labels?.[LEADER_LABEL] ?? null) !== wanted(pod))
        .map((pod) =>
          cluster.patch(pod, { metadata: { labels: { [LEADER_LABEL]: wanted(pod) } } }),
        ),
    );
    if (!pods.some(wanted)) throw new Error(`no pod named ${name} has the label ${COORDINATORS}`);
  };

  const alarm = new Alarm(clock, () => {
    relabel().then(
      () => {
        outage.end();
        alarm.set(CHECK_EVERY_MS);
      },
      (error: unknown) => {
        if (!stopped) outage.report(error);
        alarm.set(RETRY_MS);
      },
    );
  });
  alarm.set();
  return () => {
    stopped = true;
    alarm.stop();
  };
}
