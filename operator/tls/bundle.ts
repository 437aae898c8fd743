import type { KubernetesCluster } from "../../cluster/kubernetes/driver.ts";
import { WorkQueue } from "../../cluster/work-queue.ts";
import { secretValue } from "../../model/resources/core.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import { certificatesIn } from "./renewal.ts";
import { renewSecrets, type TlsSecrets } from "./secrets.ts";

const CHECK_EVERY_MS = 60 * 60 * 1000;
/** Two parties that disagree about the Secret must not rewrite it as fast as they can. */
const SPACING_MS = 1_000;

/** Shows the CA bundle each time that the Secret changes, and renews it unless it is the user's. */
export function followBundle(
  cluster: KubernetesCluster,
  secrets: TlsSecrets & { isUsers: boolean },
  show: (bundle: string) => void,
  runtime: Runtime,
): Cancel {
  const { namespace, name, isUsers } = secrets;
  const renew = async () => {
    await renewSecrets(cluster, secrets, runtime);
    renewals.add(name, CHECK_EVERY_MS);
  };
  const renewals = new WorkQueue(renew, runtime, SPACING_MS);

  const stopWatching = cluster.watchOne("Secret", namespace, name, (secret) => {
    // The bundle goes into ConfigMaps, so a key that was pasted next to it must stay behind.
    const bundle = certificatesIn(secretValue(secret, "ca.crt") ?? "").join("");
    if (bundle) show(bundle);
    else if (isUsers)
      runtime.log.error({ secret: name }, "waiting for the TLS Secret to hold a CA in ca.crt");
    if (!isUsers) renewals.add(name);
  });
  return () => {
    stopWatching();
    renewals.stop();
  };
}
