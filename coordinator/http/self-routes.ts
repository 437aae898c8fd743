// What a pod may ask and do about itself. The token says which pod, so none can speak for another.
import type { FastifyRequest } from "fastify";
import * as z from "zod";
import { AllocationView } from "../../model/api/allocation.ts";
import { type Verb, VERBS } from "../../model/api/verbs.ts";
import { ServerView, TransferState } from "../../model/api/views.ts";
import { UsherError } from "../../model/errors.ts";
import { sleep } from "../../runtime/clock.ts";
import { type Admission, callerOf } from "./auth.ts";
import { answer, answers, Confirmation, READ_ERRORS, type Routes, STORE_ERRORS } from "./routes.ts";

const LONG_POLL_MS = 20_000;
const LOOK_EVERY_MS = 100;

const config: Admission = { callers: ["server"], permission: "write" };
const anyPod: Admission = { ...config, callers: ["proxy", "server"] };
const AcceptJoins = z.boolean().describe("Whether the door is open.");
const Drained = z.object({ drained: z.boolean() });

const getSelf = {
  operationId: "getSelf",
  summary: "Read this server",
  response: answers(
    ServerView.pick({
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
  ),
};

const setDoor = {
  operationId: "setDoor",
  summary: "Open or close this server's door",
  description: "Closing takes effect at once. Either is answered once it is stored.",
  body: z.strictObject({ acceptJoins: AcceptJoins }),
  response: answers(Confirmation, STORE_ERRORS),
};

const getTransferState = {
  operationId: "getTransferState",
  summary: "Ask whether a player's join or quit is only a transfer",
  description: "Both are false for a player who is not known.",
  params: z.object({
    uuid: z.guid("must be a UUID, with its dashes").describe("The player's UUID."),
  }),
  response: answers(TransferState),
};

const sendPlayers = {
  operationId: "sendPlayers",
  summary: "Send this server's players somewhere",
  description: "Answers once they have moved. A player who is elsewhere is Forbidden.",
  body: VERBS.sendFrom.schema.omit({ name: true }),
  response: answers(Confirmation, ["NotMoved", ...READ_ERRORS]),
};

const endSelf = {
  operationId: "endSelf",
  summary: "End this server",
  description: "Its players move to a fallback, and then it stops. Answers once that is stored.",
  response: answers(Confirmation, STORE_ERRORS),
};

const releaseSelf = {
  operationId: "releaseSelf",
  summary: "End this server's allocation, and return it to the pool",
  description: "It can be allocated again once it is empty. Answers once that is stored.",
  response: answers(Confirmation, STORE_ERRORS),
};

const awaitDrained = {
  operationId: "awaitDrained",
  summary: "Wait until this pod may stop",
  description: "For a pod's preStop hook, which asks again until the answer is 200.",
  response: {
    ...answers(Drained, []),
    202: answer(`It has not drained within ${LONG_POLL_MS / 1_000} seconds.`, Drained),
  },
};

type Asking = Pick<FastifyRequest, "caller" | "url">;

export const selfRoutes: Routes = (app, { coordinator, clock }) => {
  /** A persistent server keeps its name from pod to pod, so the name alone proves nothing. */
  const serverOf = (request: Asking) => {
    const { namespace, name, podUid } = callerOf(request, "server");
    const server = coordinator.server(namespace, name);
    if (!server?.podUid)
      throw new UsherError("NotFound", `${name} is not a running server of this network`);
    if (server.podUid !== podUid)
      throw new UsherError("Forbidden", `the token is that of another pod named ${name}`);
    return { ...server, namespace };
  };
  const execute = async (request: Asking, verbFor: (name: string) => Verb) => {
    const { namespace, name } = serverOf(request);
    const command = { namespace, actor: callerOf(request, "server"), action: verbFor(name) };
    return { message: (await coordinator.execute(command)).message };
  };

  app.get("/v1/self", { config, schema: getSelf }, (request) => {
    const {
      namespace,
      name,
      group,
      phase,
      players,
      slots,
      stale,
      door,
      allocation: held,
    } = serverOf(request);
    const allocation = held ? { name: held.name, labels: held.labels, players: held.guests } : null;
    const acceptJoins = door === "Open";
    return { namespace, name, group, phase, acceptJoins, players, slots, stale, allocation };
  });
  app.put("/v1/self/door", { config, schema: setDoor }, (request) => {
    const door = request.body.acceptJoins ? "Open" : "Closed";
    return execute(request, (name) => ({ verb: "door", name, door }));
  });
  app.get("/v1/self/players/:uuid/transfer", { config, schema: getTransferState }, (request) => {
    const { namespace, name } = serverOf(request);
    return coordinator.transferState(namespace, name, request.params.uuid.toLowerCase());
  });
  app.post("/v1/self/send", { config, schema: sendPlayers }, (request) =>
    execute(request, (name) => ({ verb: "sendFrom", name, ...request.body })),
  );
  app.post("/v1/self/end", { config, schema: endSelf }, (request) =>
    execute(request, (name) => ({ verb: "end", name })),
  );
  app.post("/v1/self/release", { config, schema: releaseSelf }, (request) =>
    execute(request, (name) => ({ verb: "release", name })),
  );
  app.get("/v1/self/drained", { config: anyPod, schema: awaitDrained }, async (request, reply) => {
    const untilMs = clock.monotonicMs() + LONG_POLL_MS;
    while (!coordinator.mayStop(callerOf(request, "proxy", "server"))) {
      if (request.socket.destroyed || clock.monotonicMs() >= untilMs) {
        void reply.status(202);
        return { drained: false };
      }
      await sleep(clock, LOOK_EVERY_MS);
    }
    return { drained: true };
  });
};
