import type { OperatorVerb } from "../../model/command.ts";
import type { Action } from "../decide/plan.ts";
import type { Snapshot } from "../decide/snapshot.ts";

export interface Decision {
  /** Undefined when things already are as asked. */
  action?: Action;
  confirmation: string;
  /** Why the action must wait for the operator's next pass. */
  notYet?: string;
}

export type Handler<Name extends OperatorVerb["verb"]> = (
  verb: Extract<OperatorVerb, { verb: Name }>,
  actor: string,
  snapshot: Snapshot,
  nowMs: number,
) => Decision;
