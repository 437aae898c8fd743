// One handler for each verb, wherever it was typed. A handler decides, and the operator writes.
import type { OperatorVerb, StoredCommand } from "../../model/command.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import { invite, release } from "./allocated.ts";
import type { Decision, Handler } from "./decision.ts";
import { door, end, retire, unretire } from "./members.ts";
import { pause, restart, resume } from "./rollout.ts";
import { rotateSecret } from "./secret.ts";
import { rouse, stop } from "./wake.ts";

const handlers: { [Name in OperatorVerb["verb"]]: Handler<Name> } = {
  door,
  retire,
  unretire,
  end,
  release,
  invite,
  restart,
  pause,
  resume,
  rotateSecret,
  rouse,
  stop,
};

export function decideCommand(
  { action, actor }: StoredCommand,
  snapshot: Snapshot,
  nowMs: number,
): Decision {
  const handler = handlers[action.verb] as Handler<OperatorVerb["verb"]>;
  return handler(action, actor, snapshot, nowMs);
}
