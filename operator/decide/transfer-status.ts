// What a proxy group's status says of its transfers.
import type { ProxyGroup, TransferPause } from "../../model/resources/proxy-group.ts";
import { TRANSFERS_PAUSED } from "../../model/wait.ts";
import { type Finding, finding } from "./conditions.ts";
import { type Consequence, warning } from "./plan.ts";
import type { Snapshot } from "./snapshot.ts";

export interface TransferStatus {
  pause: TransferPause | undefined;
  findings: Finding[];
  notice: Consequence | undefined;
}

export function transferStatus(
  group: ProxyGroup,
  anyLeaving: boolean,
  { seen }: Snapshot,
): TransferStatus {
  const { name } = group.metadata;
  const { transfer, maxStaleSeconds } = group.spec.update;
  const pause = pauseOf(group, anyLeaving, seen?.transferPauses.get(name));
  const isNew = pause?.active && pause.id !== group.status?.transferPause?.id;
  const notice = isNew ? warning(group, "TransfersPaused", TRANSFERS_PAUSED.message) : undefined;
  if (!transfer)
    return {
      pause,
      notice,
      findings: [finding("Transferring", false, "Off", "update.transfer is not set")],
    };

  const wait = pause?.active ? TRANSFERS_PAUSED : seen?.transferWaits.get(name);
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
  { metadata: { generation = 1 }, spec, status }: ProxyGroup,
  anyLeaving: boolean,
  reported: { id: string; active: boolean } | undefined,
): TransferPause | undefined {
  const stored = status?.transferPause;
  if (reported && reported.id !== stored?.id) return { ...reported, generation };
  if (!stored?.active) return stored;
  // Pausing the roll changes the spec too, and is no request to try the transfers again.
  const since = spec.update.paused ? generation : stored.generation;
  return {
    id: stored.id,
    generation: since,
    active: anyLeaving && since === generation && reported?.active !== false,
  };
}
