// What the handlers of verbs share.
import type { OperatorVerb } from "../../model/api/verbs.ts";
import { UsherError } from "../../model/errors.ts";
import { phrase } from "../../model/text/phrase.ts";
import { notFound } from "../../model/text/words.ts";
import { type ServerMember, serverMember } from "../decide/members.ts";
import type { Action } from "../decide/plan.ts";
import { named, type Snapshot } from "../decide/snapshot.ts";

export interface Decision {
  /** Undefined when things already are as asked. */
  action?: Action;
  /** What must be stored before it. */
  first?: Action[];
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

export function wrongPhase(text: ConstructorParameters<typeof UsherError>[1]): UsherError {
  return new UsherError("WrongPhase", text);
}

export function refused(key: string, fallback: string, ...args: string[]): UsherError {
  return wrongPhase(phrase(`refused.${key}`, fallback, ...args));
}

export function findServer(name: string, snapshot: Snapshot): ServerMember {
  const server = named(snapshot.servers, name);
  if (server) return serverMember(server, snapshot);
  const names = snapshot.servers.map(({ metadata }) => metadata.name);
  throw notFound("server", name, names);
}
