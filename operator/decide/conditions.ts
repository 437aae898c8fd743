import { type Condition, type Resource, timeOf } from "../../model/resources/meta.ts";

/** A condition without its bookkeeping. */
export interface Finding {
  type: string;
  holds: boolean;
  reason: string;
  message: string;
}

export function finding(type: string, holds: boolean, reason: string, message = ""): Finding {
  return { type, holds, reason, message };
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
    return {
      type,
      status,
      reason,
      message,
      lastTransitionTime,
      observedGeneration: object.metadata.generation,
    };
  });
}
