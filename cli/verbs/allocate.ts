import { AllocationRequest } from "../../model/api/allocation.ts";
import { checked } from "../../model/manifest/explain.ts";
import { plural } from "../../model/text/words.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { randomId } from "../../runtime/random.ts";
import { connect } from "../connection/connect.ts";
import type { TargetOptions } from "../connection/connection.ts";
import type { OutputOptions } from "../declarations/options.ts";
import { complain, print, printJson } from "../terminal/output.ts";
import { untilAnswered } from "../connection/until-answered.ts";

export interface AllocateOptions extends OutputOptions {
  player?: string[];
  selector?: Record<string, string>;
  label?: Record<string, string>;
  key?: string;
  name?: string;
  claimTimeout?: number;
  emptyTimeout?: number;
}

export async function allocate(
  groups: string[],
  options: AllocateOptions,
  target: TargetOptions,
): Promise<void> {
  const { clock, random } = systemRuntime(silentLogger);
  const request = checked(AllocationRequest, {
    groups,
    players: options.player,
    selector: options.selector && { matchLabels: options.selector },
    labels: options.label,
    key: options.key,
    name: options.name,
    claimTimeoutSeconds: options.claimTimeout,
    emptyTimeoutSeconds: options.emptyTimeout,
  });
  // The name is the idempotency key, so no repeat can claim a second server.
  const { name = `${groups[0]}-${randomId(random, 10)}` } = request;
  const connection = await connect(target);
  const allocation = await untilAnswered(
    () => connection.allocate({ ...request, name }),
    clock,
    (cause) => complain(`asking again for allocation/${name}: ${cause}`),
  );
  if (options.output === "json") return printJson(allocation);
  const { server, address, players } = allocation;
  const party = players.length > 0 ? `, for ${plural(players.length, "player")}` : "";
  print(`allocation/${allocation.name} has ${server} at ${address}${party}`);
}
