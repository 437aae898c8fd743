import { EventRecorder } from "../../../cluster/events.ts";
import type { Stored } from "../../../model/resources/meta.ts";
import { type StoredVerb, VERBS } from "../../../model/api/verbs.ts";
import { messageOf, UsherError } from "../../../model/errors.ts";
import { executeCommand } from "../../../operator/commands/execute.ts";
import { write } from "../../../operator/controllers/writer.ts";
import { type Snapshot, snapshotFrom } from "../../../operator/decide/snapshot.ts";
import { operatorIsRunning } from "./installation.ts";
import { type ClusterTarget, explain, noNetwork, userOf } from "./target.ts";

/**
 * Runs the operator's own handler here, and writes with the user's own rights, so the cluster's
 * RBAC and audit log see who asked.
 */
export async function storeCommand(target: ClusterTarget, action: StoredVerb): Promise<string> {
  const { cluster, namespace, runtime } = target;
  const events = new EventRecorder(cluster, runtime);
  const [actor, operator] = await Promise.all([
    userOf(target),
    // The right to change a resource is enough, so one who cannot see the Lease is only warned.
    operatorIsRunning(target).catch((error: unknown) => ({ doubt: messageOf(error) })),
  ]);
  if (!operator)
    throw new UsherError("OperatorAway", "the operator is away, so nothing was changed");
  const confirmation = await executeCommand(
    { namespace, actor, action },
    {
      clock: runtime.clock,
      read: () => read(target, action),
      async perform(decided) {
        await write(decided, cluster, runtime.random);
        if (decided.notice) events.record(decided.notice);
      },
    },
  ).catch(explain);
  return operator === true
    ? confirmation
    : `${confirmation} (cannot tell whether the operator is there to act on it: ${operator.doubt})`;
}

async function read(
  { cluster, namespace }: ClusterTarget,
  { verb }: StoredVerb,
): Promise<Snapshot> {
  const lists = VERBS[verb].reads.map((kind): Promise<Stored[]> => cluster.list(kind, namespace));
  const snapshot = snapshotFrom(namespace, (await Promise.all(lists)).flat());
  if (snapshot.networks.length === 0) throw noNetwork(namespace);
  return snapshot;
}
