// What a pod may ask and do about itself. The token says which pod, so none can speak for another.
import * as z from "zod";
import { AllocationView } from "../../model/allocation.ts";
import type { PodIdentity } from "../../model/caller.ts";
import type { Verb } from "../../model/command.ts";
import { UsherError } from "../../model/errors.ts";
import { ServerView, TransferState } from "../../model/view.ts";
import { sleep } from "../../runtime/clock.ts";
import type { Coordinator } from "../coordinator.ts";
import { Confirmation } from "./answers.ts";
import { type Route, route } from "./route.ts";

const LONG_POLL_MS = 20_000;
const LOOK_EVERY_MS = 100;

const AcceptJoins = z.boolean().describe("Whether the door is open.");
const Name = z.string().min(1).max(253);

interface ServerCall {
  coordinator: Coordinator;
  caller: PodIdentity;
}

const getSelf = route(
  {
    id: "getSelf",
    method: "GET",
    path: "/v1/self",
    summary: "Read this server",
    callers: ["server"],
    answer: ServerView.pick({
      name: true,
      group: true,
      phase: true,
      players: true,
      slots: true,
      stale: true,
    }).extend({
      namespace: z.string(),
      acceptJoins: AcceptJoins,
      allocation: AllocationView.pick({ name: true, labels: true, players: true })
        .nullable()
        .describe("Null while the server is not allocated."),
    }),
    errors: ["NotFound", "OperatorAway"],
  },
  (call) => {
    const { name, group, phase, players, slots, stale, door, allocation: held } = serverOf(call);
    const { namespace } = call.caller;
    const allocation = held ? { name: held.name, labels: held.labels, players: held.guests } : null;
    const acceptJoins = door === "Open";
    // The allocation comes first: the SDK reads the answer flat, and keeps the last of each name.
    return { allocation, namespace, name, group, phase, acceptJoins, players, slots, stale };
  },
);

const setDoor = route(
  {
    id: "setDoor",
    method: "PUT",
    path: "/v1/self/door",
    summary: "Open or close this server's door",
    description: "Closing takes effect at once. Either is answered once it is stored.",
    callers: ["server"],
    body: z.strictObject({ acceptJoins: AcceptJoins }),
    answer: Confirmation,
    errors: ["NotFound", "OperatorAway", "ClusterRefused"],
  },
  (call) =>
    execute(call, (name) => ({
      verb: "door",
      name,
      door: call.body.acceptJoins ? "Open" : "Closed",
    })),
);

const getTransferState = route(
  {
    id: "getTransferState",
    method: "GET",
    path: "/v1/self/players/:uuid/transfer",
    summary: "Ask whether a player's join or quit is only a transfer",
    description: "Both are false for a player who is not known.",
    callers: ["server"],
    params: z.object({
      uuid: z.guid("must be a UUID, with its dashes").describe("The player's UUID."),
    }),
    answer: TransferState,
    errors: ["NotFound", "OperatorAway"],
  },
  (call) => {
    const { coordinator, caller, params } = call;
    const { name } = serverOf(call);
    return coordinator.transferState(caller.namespace, name, params.uuid.toLowerCase());
  },
);

const sendPlayers = route(
  {
    id: "sendPlayers",
    method: "POST",
    path: "/v1/self/send",
    summary: "Send this server's players somewhere",
    description: "Answers once they have moved. A player who is elsewhere is Forbidden.",
    callers: ["server"],
    body: z.strictObject({
      target: Name.optional().describe("A server or a group. Unset: each player's next fallback."),
      players: z.array(Name).min(1).max(1_000).optional().describe("Names or UUIDs. Unset: all."),
    }),
    answer: Confirmation,
    errors: ["NotFound", "NotMoved", "OperatorAway"],
  },
  (call) => execute(call, (name) => ({ verb: "sendFrom", name, ...call.body })),
);

const endSelf = route(
  {
    id: "endSelf",
    method: "POST",
    path: "/v1/self/end",
    summary: "End this server",
    description: "Its players move to a fallback, and then it stops. Answers once that is stored.",
    callers: ["server"],
    answer: Confirmation,
    errors: ["NotFound", "OperatorAway", "ClusterRefused"],
  },
  (call) => execute(call, (name) => ({ verb: "end", name })),
);

const releaseSelf = route(
  {
    id: "releaseSelf",
    method: "POST",
    path: "/v1/self/release",
    summary: "End this server's allocation, and return it to the pool",
    description: "It can be allocated again once it is empty. Answers once that is stored.",
    callers: ["server"],
    answer: Confirmation,
    errors: ["NotFound", "OperatorAway", "ClusterRefused"],
  },
  (call) => execute(call, (name) => ({ verb: "release", name })),
);

const awaitDrained = route(
  {
    id: "awaitDrained",
    method: "GET",
    path: "/v1/self/drained",
    summary: "Wait until this pod may stop",
    description: "For a pod's preStop hook, which asks again until the answer is 200.",
    callers: ["proxy", "server"],
    answer: z.object({ drained: z.boolean() }),
    accepted: `It has not drained within ${LONG_POLL_MS / 1_000} seconds.`,
    errors: [],
  },
  async ({ coordinator, clock, caller, reply }) => {
    const untilMs = clock.monotonicMs() + LONG_POLL_MS;
    while (!coordinator.mayStop(caller)) {
      if (reply.request.socket.destroyed || clock.monotonicMs() >= untilMs) {
        void reply.status(202);
        return { drained: false };
      }
      await sleep(clock, LOOK_EVERY_MS);
    }
    return { drained: true };
  },
);

/** A persistent server keeps its name from pod to pod, so the name alone proves nothing. */
function serverOf({ coordinator, caller }: ServerCall): ServerView {
  const server = coordinator.server(caller.namespace, caller.name);
  if (!server?.podUid)
    throw new UsherError("NotFound", `${caller.name} is not a running server of this network`);
  if (server.podUid !== caller.podUid)
    throw new UsherError("Forbidden", `the token is that of another pod named ${caller.name}`);
  return server;
}

async function execute(call: ServerCall, verbFor: (name: string) => Verb) {
  const { name } = serverOf(call);
  const { namespace } = call.caller;
  const message = await call.coordinator.execute({ namespace, actor: name, action: verbFor(name) });
  return { message };
}

export const selfRoutes: Route[] = [
  getSelf,
  setDoor,
  getTransferState,
  sendPlayers,
  endSelf,
  releaseSelf,
  awaitDrained,
];
