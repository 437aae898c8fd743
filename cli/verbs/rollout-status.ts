import { UsherError } from "../../model/errors.ts";
import { groupNamed } from "../../model/resources/kinds.ts";
import { duration } from "../../model/text/words.ts";
import { localEndpoint } from "../connection/connect.ts";
import type { Connection, TargetOptions } from "../connection/connection.ts";
import type { OutputOptions } from "../declarations/options.ts";
import { poll } from "../connection/poll.ts";
import { print, printJson, warn } from "../terminal/output.ts";
import { type Rollout, rolloutOf } from "../status/rollout.ts";

export interface RolloutStatusOptions extends OutputOptions {
  watch: boolean;
  /** In milliseconds. Zero is never, as with kubectl. */
  timeout?: number;
  acceptDeferred?: boolean;
}

const LOOK_MS = 500;

export async function rolloutStatus(
  name: string,
  { watch, timeout, acceptDeferred, output }: RolloutStatusOptions,
  target: TargetOptions,
): Promise<void> {
  const deadlineMs = performance.now() + (timeout || Infinity);
  const isDone = ({ state }: Rollout) =>
    state === "Complete" || (state === "Deferred" && acceptDeferred);
  const tell = (rollout: Rollout) => {
    if (output === "json") return;
    const outcome = rollout.state === "Deferred" ? "the new pods serve; " : "";
    if (isDone(rollout)) print(`${name}: ${outcome}${rollout.message}`, "green");
    else print(`${name}: ${rollout.message}`);
  };

  let last: Rollout | undefined;
  let away = false;
  let failure: string | undefined;
  for await (const { seen, trouble } of poll(target, LOOK_MS, read)) {
    if (trouble && !away) warn(`${trouble}; trying again`);
    away = !seen;
    const isLate = performance.now() >= deadlineMs;
    if (seen) {
      if (seen.networks.length + seen.groups.length === 0 && !localEndpoint(target))
        throw (await import("../connection/cluster/target.ts")).noNetwork(seen.namespace);
      const before = last;
      last = rolloutOf(groupNamed(name, seen.groups), seen.networks);
      if (last.state === "Stalled") {
        failure = `${name} is stalled: ${last.message}`;
        break;
      }
      // An edit of a ConfigMap or the Network reaches a group's status a moment later, so a roll
      // counts as done only when two looks agree.
      if (!watch || (isDone(last) && (isLate || (before && isDone(before))))) {
        tell(last);
        break;
      }
      if (!isDone(last) && last.message !== before?.message) tell(last);
    }
    if (isLate) {
      failure = `${name} did not finish in ${duration(timeout ?? 0)}; usher why ${name} says what holds it up`;
      break;
    }
  }
  if (output === "json") printJson(last);
  if (failure) throw new UsherError("WrongPhase", failure);
}

async function read(connection: Connection) {
  // First, so that no group's status is older than the Network's.
  const networks = await connection.list("Network");
  const groups = await Promise.all([connection.list("ProxyGroup"), connection.list("ServerGroup")]);
  return { namespace: connection.namespace, networks, groups: groups.flat() };
}
