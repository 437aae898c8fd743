import { whyNotStarting } from "../../coordinator/routing/worlds.ts";
import { UsherError } from "../../model/errors.ts";
import { duration } from "../../model/text/words.ts";
import { connect } from "../connection/connect.ts";
import type { Connection, TargetOptions } from "../connection/connection.ts";
import { poll } from "../connection/poll.ts";
import { print, warn } from "../terminal/output.ts";
import { tellOfFailure } from "./maintain.ts";

export interface WakeOptions {
  wait: boolean;
  /** In milliseconds. Zero is never. */
  timeout?: number;
}

const LOOK_MS = 250;

/** It waits by looking, because a start can outlast a request, and a coordinator. */
export async function wake(
  asked: string,
  { wait, timeout }: WakeOptions,
  target: TargetOptions,
): Promise<void> {
  const deadlineMs = performance.now() + (timeout || Infinity);
  const connection = await connect(target);
  let confirmation: string;
  try {
    confirmation = await connection.execute({ verb: "wake", name: asked, wait: false });
  } catch (error) {
    // A player is told to try again later, which would not help an admin after a failure.
    const isLocked = error instanceof UsherError && error.code === "UnderMaintenance";
    const failed = isLocked && (await failedWorld(asked, connection));
    if (!failed) throw error;
    process.exitCode = 1;
    return tellOfFailure(failed.name, failed.failure);
  }
  print(confirmation);
  if (!wait) return;

  // Of a group the coordinator picks a world, and begins its answer with that.
  const [name = asked] = confirmation.split(" ");
  let said: string | undefined;
  for await (const { seen, trouble } of poll(target, LOOK_MS, (network) => network.view())) {
    const group = seen?.serverGroups.find(({ servers }) =>
      servers.some((one) => one.name === name),
    );
    const server = group?.servers.find((one) => one.name === name);
    const failure = seen && whyNotStarting(name, server);
    if (failure) throw failure;
    if (server?.phase === "Ready" && server.registered) return print(`${name} is Ready`, "green");
    if (performance.now() >= deadlineMs)
      throw new UsherError(
        "WrongPhase",
        `${name} is not Ready after ${duration(timeout ?? 0)}, and goes on starting`,
      );
    const { reason, message } = group?.wait ?? {};
    const isStuck = reason === "PodUnschedulable" || reason === "FailedCreate";
    const obstacle = trouble ?? (isStuck ? message : undefined);
    if (obstacle && obstacle !== said) warn(obstacle);
    said = obstacle;
  }
}

async function failedWorld(asked: string, connection: Connection) {
  const view = await connection.view().catch(() => undefined);
  for (const { name, group, world } of view?.serverGroups.flatMap(({ servers }) => servers) ?? []) {
    const failure = world?.failedMaintenance;
    if (failure && (name === asked || group === asked)) return { name, failure };
  }
  return undefined;
}
