import { whyNotStarting } from "../../coordinator/worlds/not-starting.ts";
import { UsherError } from "../../model/errors.ts";
import { duration } from "../../model/words.ts";
import { connect } from "../connect.ts";
import type { TargetOptions } from "../connection.ts";
import { follow } from "../follow.ts";
import { print, warn } from "../output.ts";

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
  const confirmation = await (
    await connect(target)
  ).execute({ verb: "wake", name: asked, wait: false });
  print(confirmation);
  if (!wait) return;

  // Of a group the coordinator picks a world, and begins its answer with that.
  const [name = asked] = confirmation.split(" ");
  let said: string | undefined;
  for await (const { seen, trouble } of follow(target, LOOK_MS, (network) => network.view())) {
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
