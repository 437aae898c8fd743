// Answers what /cloud and plugins ask through an agent's session.
import type { Allocate, Reply, Request, Wake } from "../../agent-protocol/messages.ts";
import { AllocationRequest, type AllocationView } from "../../model/allocation.ts";
import type { PodIdentity } from "../../model/caller.ts";
import { type Command, Verb } from "../../model/command.ts";
import { UsherError } from "../../model/errors.ts";
import { checked } from "../../model/manifest/explain.ts";
import { phrase } from "../../model/phrase.ts";
import type { NetworkView } from "../../model/view.ts";
import { why } from "../../model/why.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { NetworkState } from "../state.ts";
import type { Worlds } from "../worlds/worlds.ts";
import { findPlayer, queryPlayers } from "./lookup.ts";
import { lineOf, networkInfo, playerInfo, transferInfo } from "./replies.ts";

const MOST_TRANSFERS = 1_000;
const LONGEST_ACTOR = 64;

export interface RequestHost {
  runtime: Runtime;
  /** These three throw while the network is not known. */
  state(): NetworkState;
  view(): NetworkView;
  worlds(): Worlds;
  execute(command: Command): Promise<string>;
  allocate(actor: string, request: AllocationRequest): Promise<AllocationView>;
}

/** Never rejects. */
export async function answer(
  request: Request,
  pod: PodIdentity,
  host: RequestHost,
): Promise<Reply> {
  const { id } = request;
  try {
    const reply = read(request, host);
    if (reply) return { id, ...reply };
    if (request.follow) {
      const { player, target } = request.follow;
      await host.worlds().followers.follow(findPlayer(player, host.state()), target);
      return { id };
    }
    // Only the proxy vouches for the name, so the event says which proxy that was.
    const actor = `${request.actor.slice(0, LONGEST_ACTOR) || "someone"} (on ${pod.name})`;
    if (request.allocate) {
      const { name, group, server, address } = await host.allocate(
        actor,
        allocationOf(request.allocate),
      );
      return { id, allocation: { name, group, server, address: address ?? "" } };
    }
    if (request.wake) return { id, ...(await wake(request.wake, actor, host)) };
    const action = verbOf(request);
    const world =
      action.verb === "send"
        ? host.worlds().toWaitFor(action.target, findPlayer(action.player, host.state()))
        : undefined;
    await host.execute({ namespace: pod.namespace, actor, action });
    return { id, world };
  } catch (error) {
    if (error instanceof UsherError)
      return { id, refusal: { code: error.code, reason: lineOf(error.text) } };
    host.runtime.log.error({ err: error, proxy: pod.name }, "request failed");
    const reason = lineOf("the request failed; the coordinator's log has the cause");
    return { id, refusal: { code: "Internal", reason } };
  }
}

function read(request: Request, host: RequestHost): Reply | undefined {
  const { describe, why: group, players, find, transfers } = request;
  const nowMs = host.runtime.clock.nowMs();
  if (describe) return { network: networkInfo(host.view()) };
  if (players) return { players: queryPlayers(players, host.state()).map(playerInfo) };
  if (typeof group === "string")
    return { lines: why(group, host.view(), host.state().players(), nowMs).map(lineOf) };
  if (typeof find === "string") {
    const { proxy, player } = findPlayer(find, host.state());
    return { players: [{ name: player.name, uuid: player.uuid, proxy, server: player.server }] };
  }
  if (typeof transfers !== "number") return undefined;
  const all = host.state().ledger.list();
  const latest = all.slice(Math.max(0, all.length - Math.min(transfers, MOST_TRANSFERS)));
  return { transfers: latest.map((transfer) => transferInfo(transfer, nowMs)) };
}

async function wake(
  { target, player, wait }: Wake,
  actor: string,
  host: RequestHost,
): Promise<Reply> {
  const action = { verb: "wake" as const, name: target, player: player || undefined, wait };
  checked(Verb, action);
  const { name } = await host.worlds().obey(action, actor);
  const line =
    host.state().servers.get(name)?.phase === "Ready"
      ? phrase("wake.awake", "%s is awake.", name)
      : phrase("wake.waking", "%s is waking.", name);
  return { world: name, lines: [lineOf(line)] };
}

/** Protobuf cannot tell an empty field from one that is unset. */
function allocationOf(asked: Allocate): AllocationRequest {
  const { groups, matchLabels, players, labels, key, claimTimeoutSeconds, idempotencyKey } = asked;
  return checked(AllocationRequest, {
    groups,
    selector: Object.keys(matchLabels).length > 0 ? { matchLabels } : undefined,
    players: players.length > 0 ? players : undefined,
    labels: Object.keys(labels).length > 0 ? labels : undefined,
    key: key || undefined,
    claimTimeoutSeconds: claimTimeoutSeconds ?? undefined,
    idempotencyKey: idempotencyKey || undefined,
  });
}

function verbOf({ retire, unretire, door, send, alert, release, stop }: Request): Verb {
  if (typeof stop === "string") return checked(Verb, { verb: "stop", name: stop });
  if (typeof release === "string") return checked(Verb, { verb: "release", name: release });
  if (typeof retire === "string") return checked(Verb, { verb: "retire", name: retire });
  if (typeof unretire === "string") return checked(Verb, { verb: "unretire", name: unretire });
  if (typeof alert === "string") return checked(Verb, { verb: "alert", message: alert });
  if (send) return checked(Verb, { verb: "send", player: send.player, target: send.target });
  if (door)
    return checked(Verb, { verb: "door", name: door.server, door: door.open ? "Open" : "Closed" });
  throw new UsherError("NotSupported", "this coordinator does not know the request; upgrade it");
}
