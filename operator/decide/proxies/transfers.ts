// What a proxy group's status says of its transfers.
import type { Notice } from "../../../cluster/events.ts";
import { transfersPaused } from "../../../model/api/wait.ts";
import type { WantedPause } from "../../../model/link/observations.ts";
import { isServing } from "../../../model/resources/pod.ts";
import type { ProxyGroup, TransferPause } from "../../../model/resources/proxy-group.ts";
import { type Finding, finding } from "../conditions.ts";
import type { ProxyMember } from "../members.ts";
import { warning } from "../plan.ts";
import type { Snapshot } from "../snapshot.ts";

export interface TransferStatus {
  pause: TransferPause | undefined;
  findings: Finding[];
  notice: Notice | undefined;
}

export interface Fleet {
  anyLeaving: boolean;
  /** The group's own, and that of each proxy in its Service. */
  podHash: string | undefined;
  serving: string[];
}

export function servingHashes(members: ProxyMember[]): string[] {
  return members.flatMap(({ pod, podHash }) => (isServing(pod) ? podHash : []));
}

export function transferStatus(
  group: ProxyGroup,
  fleet: Fleet,
  { seen }: Snapshot,
): TransferStatus {
  const { name } = group.metadata;
  const { transfer, maxStaleSeconds } = group.spec.update;
  const pause = pauseOf(group, fleet, seen?.transferPauses.get(name));
  const paused = transfersPaused(name, pause?.fault);
  const { anyLeaving } = fleet;
  const isNew = pause?.active && pause.id !== group.status?.transferPause?.id;
  const notice = isNew ? warning(group, "TransfersPaused", paused.message) : undefined;
  const off = finding("Transferring", false, "Off", "update.transfer is not set");
  if (!transfer) return { pause, notice, findings: [off] };

  const wait = pause?.active ? paused : seen?.transferWaits.get(name);
  const transferring = wait
    ? finding("Transferring", wait.reason === "SharedAddress", wait.reason, wait.message)
    : finding("Transferring", anyLeaving, anyLeaving ? "ProxiesLeaving" : "Idle");

  const deadlines = {
    "update.maxStaleSeconds": maxStaleSeconds || Infinity,
    "drain.timeoutSeconds": group.spec.drain.timeoutSeconds,
  };
  const [first] =
    Object.entries(deadlines).find(([, seconds]) => transfer.forceAfterSeconds >= seconds) ?? [];
  const tooLate = `update.transfer.forceAfterSeconds is not below ${first}, which would disconnect players first`;
  const timing = first
    ? finding("ForcesTooLate", true, "DeadlineFirst", tooLate)
    : finding("ForcesTooLate", false, "InTime");
  return { pause, notice, findings: [transferring, timing] };
}

function pauseOf(
  group: ProxyGroup,
  fleet: Fleet,
  reported: WantedPause | undefined,
): TransferPause | undefined {
  const { generation = 1 } = group.metadata;
  const stored = group.status?.transferPause;
  if (reported && reported.id !== stored?.id) return { ...reported, generation };
  if (!stored?.active) return stored;
  return {
    ...stored,
    generation: group.spec.update.paused ? generation : stored.generation,
    active: fleet.anyLeaving && !isMended(stored, group, fleet) && reported?.active !== false,
  };
}

/** Whether a pause ends without `usher rollout resume`. */
export function isMended(
  pause: TransferPause,
  { metadata: { generation = 1 }, spec }: ProxyGroup,
  { podHash, serving }: Omit<Fleet, "anyLeaving">,
): boolean {
  const { podHash: failed = podHash } = pause;
  // A new release is tried once the one that failed takes no more logins, and not before.
  if (failed !== podHash) return serving.length > 0 && !serving.some((hash) => hash === failed);
  // Pausing the roll changes the spec too, and is no request to try the transfers again.
  return !spec.update.paused && pause.generation !== generation;
}
