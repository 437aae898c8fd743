// One handler for each verb, wherever it was typed. A handler decides, and the operator writes.
import type { StoredCommand, StoredVerb } from "../../model/command.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import { invite, release } from "./allocated.ts";
import type { Decision, Handler } from "./decision.ts";
import { door, end, retire, unretire } from "./members.ts";
import { pause, restart, resume } from "./rollout.ts";
import { rotateSecret } from "./secret.ts";

const handlers: { [Name in StoredVerb["verb"]]: Handler<Name> } = {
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
};

export function decideCommand({ action, actor }: StoredCommand, snapshot: Snapshot): Decision {
  const handler = handlers[action.verb] as Handler<StoredVerb["verb"]>;
  return handler(action, actor, snapshot);
}
