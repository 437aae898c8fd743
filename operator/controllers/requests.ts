import type { ClaimOrder } from "../../model/allocation.ts";
import type { StoredCommand } from "../../model/command.ts";
import { messageOf, UsherError } from "../../model/errors.ts";
import type { ToCoordinator, ToOperator } from "../../model/link.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Lock } from "../../runtime/lock.ts";
import { executeCommand } from "../commands/execute.ts";
import type { Action } from "../decide/plan.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import type { Claims } from "./claims.ts";

type Request = Extract<ToOperator, { type: "command" | "claim" }>;
type Reply = Extract<ToCoordinator, { type: "reply" }>;
type Outcome = Omit<Reply, "type" | "id">;

export interface RequestHost {
  clock: Clock;
  claims: Claims;
  /** By namespace. Whoever holds it may decide how many servers run. */
  sizing: Lock;
  /** Throws if the namespace holds no network. */
  read(namespace: string): Snapshot;
  perform(action: Action): Promise<void>;
  /** Sends the topology now, if it has changed. */
  publish(): void;
  /** Sends the topology soon, even if it has not changed. */
  republish(): void;
}

/** Carries out a command or a claim that came over the link. A failure is a reply too. */
export async function answer(request: Request, host: RequestHost): Promise<Reply> {
  const outcome =
    request.type === "claim" ? claim(request.order, host) : execute(request.command, host);
  return { type: "reply", id: request.id, ...(await outcome.catch(failure)) };
}

async function execute(command: StoredCommand, host: RequestHost): Promise<Outcome> {
  const run = () =>
    executeCommand(command, {
      clock: host.clock,
      read: () => host.read(command.namespace),
      perform: (action) => host.perform(action),
    });
  // One at a time, or two could take the last place under the cap.
  const message = await (command.action.verb === "rouse"
    ? host.sizing.run(command.namespace, run)
    : run());
  host.publish();
  return { message };
}

async function claim(order: ClaimOrder, host: RequestHost): Promise<Outcome> {
  try {
    const server = await host.claims.store(order);
    if (!order.warm) host.publish();
    return { message: `${server.name} is allocated`, server };
  } finally {
    // The coordinator goes by the reply until the next topology, so one must follow.
    host.republish();
  }
}

function failure(error: unknown): Outcome {
  const message = messageOf(error);
  if (!(error instanceof UsherError)) return { message, error: "Internal" };
  const phrase = typeof error.text === "string" ? undefined : error.text;
  return { message, phrase, error: error.code };
}
