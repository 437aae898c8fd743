import { type Condition, type Resource, timeOf } from "../../model/resources/meta.ts";

/** A condition without its bookkeeping. */
export interface Finding {
  type: string;
  holds: boolean;
  reason: string;
  message: string;
}

type Cause = { reason: string; message?: string };

export function finding(type: string, holds: boolean, reason: string, message = ""): Finding {
  return { type, holds, reason, message };
}

/** A condition that holds for as long as it has a cause, and else gives the other reason. */
export function whenever(
  type: string,
  cause: Cause | false | undefined,
  otherwise: string,
): Finding {
  return cause ? finding(type, true, cause.reason, cause.message) : finding(type, false, otherwise);
}

/** A condition that holds until there is a cause against it. */
export function unless(type: string, cause: Cause | false | undefined, otherwise = type): Finding {
  return { ...whenever(type, cause, otherwise), holds: !cause };
}

type WithConditions = Resource<unknown, { conditions?: Condition[] }>;

export function conditionOf(object: WithConditions, type: string): Condition | undefined {
  return object.status?.conditions?.find((condition) => condition.type === type);
}

/** A condition's time moves only with its status. */
export function toConditions(
  object: WithConditions,
  findings: Finding[],
  nowMs: number,
): Condition[] {
  return findings.map(({ type, holds, reason, message }) => {
    const status = holds ? "True" : "False";
    const before = conditionOf(object, type);
    const lastTransitionTime =
      before?.status === status ? before.lastTransitionTime : timeOf(nowMs);
    const observedGeneration = object.metadata.generation;
    return { type, status, reason, message, lastTransitionTime, observedGeneration };
  });
}
