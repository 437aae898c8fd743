// The routes for admins and their tools.
import * as z from "zod";
import { sees } from "../../model/api/caller.ts";
import { ExecResult } from "../../model/api/console.ts";
import { DisconnectsView } from "../../model/api/disconnects.ts";
import { Verb, VERBS } from "../../model/api/verbs.ts";
import { NetworkView, PlayerView, TransferView } from "../../model/api/views.ts";
import { Release } from "../../model/resources/release.ts";
import { inEnglish } from "../../model/text/phrase.ts";
import { why } from "../../view/why.ts";
import { walkPlayers } from "../roster/lookup.ts";
import { ActingFor, actorOf, callerOf, clientsWho, commandsOf } from "./auth.ts";
import {
  answers,
  Confirmation,
  InNetwork,
  listOf,
  NETWORK,
  type Routes,
  streamList,
  WAKE_ERRORS,
} from "./routes.ts";

const config = clientsWho("read");

const listNetworks = {
  operationId: "listNetworks",
  summary: "List the networks that the token may see",
  response: answers(listOf(NetworkView.pick({ namespace: true, name: true, players: true })), [
    "OperatorAway",
  ]),
};

const getNetwork = {
  operationId: "getNetwork",
  summary: "Read a network, with its groups, proxies and servers",
  params: InNetwork,
  response: answers(NetworkView),
};

const listPlayers = {
  operationId: "listPlayers",
  summary: "List who is online",
  params: InNetwork,
  response: answers(listOf(PlayerView)),
};

const getPlayer = {
  operationId: "getPlayer",
  summary: "Find one online player",
  params: InNetwork.extend({
    player: z.string().describe("A name, in any letter case, or a UUID."),
  }),
  response: answers(PlayerView),
};

const listTransfers = {
  operationId: "listTransfers",
  summary: "List recent transfers, and how each ended",
  params: InNetwork,
  response: answers(listOf(TransferView)),
};

const listDisconnects = {
  operationId: "listDisconnects",
  summary:
    "List the connections that ended without the player's wish, and the times that are unknown",
  params: InNetwork,
  querystring: z.object({
    limit: z.coerce
      .number()
      .int()
      .min(0)
      .optional()
      .describe("List only this many of the latest. The counts stay whole."),
  }),
  response: answers(DisconnectsView),
};

const explainGroup = {
  operationId: "explainGroup",
  summary: "Say who or what holds up a group's roll",
  params: InNetwork.extend({
    group: z.string().describe("A group, or one of its servers or proxies."),
  }),
  response: answers(
    z.object({
      lines: z.array(z.string()).describe("A paragraph for each thing that is waited for."),
    }),
  ),
};

const listReleases = {
  operationId: "listReleases",
  summary: "List a group's last ten releases, newest first",
  params: InNetwork.extend({ group: z.string() }),
  response: answers(listOf(Release), ["TooManyRequests"]),
};

const runCommand = {
  operationId: "runCommand",
  summary: "Run a command",
  description:
    "Needs a read-write token. Answers once the change is stored, the players have moved, or the world that was woken is Ready.",
  params: InNetwork,
  headers: ActingFor,
  body: Verb,
  response: answers(Confirmation, [
    "WrongPhase",
    "NotMoved",
    "WakeNotAllowed",
    "NoAnswer",
    "NotSupported",
    ...WAKE_ERRORS,
  ]),
};

const runOnConsole = {
  operationId: "runOnConsole",
  summary: "Run a command on the console of a server, a proxy or each member of a group",
  description: "Needs the permission to exec, which neither a read nor a write token has.",
  params: InNetwork,
  headers: ActingFor,
  body: VERBS.exec.schema,
  response: answers(listOf(ExecResult)),
};

export const clientRoutes: Routes = (app, { coordinator, clock }) => {
  app.get("/v1/networks", { config, schema: listNetworks }, (request) => ({
    items: coordinator
      .namespaces()
      .filter((namespace) => sees(callerOf(request, "client"), namespace))
      .map((namespace) => coordinator.outline(namespace))
      .map(({ namespace, name, players }) => ({ namespace, name, players })),
  }));
  app.get(NETWORK, { config, schema: getNetwork }, ({ params }) =>
    coordinator.view(params.namespace),
  );
  app.get(`${NETWORK}/players`, { config, schema: listPlayers }, async ({ params }, reply) => {
    await streamList(reply, walkPlayers(coordinator.state(params.namespace), clock));
  });
  app.get(`${NETWORK}/players/:player`, { config, schema: getPlayer }, ({ params }) =>
    coordinator.player(params.namespace, params.player),
  );
  app.get(`${NETWORK}/transfers`, { config, schema: listTransfers }, ({ params }) => ({
    items: coordinator.transfers(params.namespace),
  }));
  app.get(`${NETWORK}/disconnects`, { config, schema: listDisconnects }, ({ params, query }) =>
    coordinator.disconnects(params.namespace, query.limit),
  );
  app.get(`${NETWORK}/groups/:group/why`, { config, schema: explainGroup }, ({ params }) => {
    const { namespace, group } = params;
    const lines = why(
      group,
      coordinator.view(namespace),
      (server) => coordinator.playersOn(namespace, server),
      clock.nowMs(),
    );
    return { lines: lines.map(inEnglish) };
  });
  app.get(
    `${NETWORK}/groups/:group/releases`,
    { config, schema: listReleases },
    async ({ params }) => ({
      items: await coordinator.releases(params.namespace, params.group),
    }),
  );
  app.post(
    `${NETWORK}/commands`,
    { config: commandsOf("write"), schema: runCommand },
    async (request) => {
      const command = { ...request.params, actor: actorOf(request), action: request.body };
      return { message: (await coordinator.execute(command)).message };
    },
  );
  app.post(
    `${NETWORK}/exec`,
    { config: commandsOf("exec"), schema: runOnConsole },
    async (request) => {
      const action = { verb: "exec", ...request.body } as const;
      const command = { ...request.params, actor: actorOf(request), action };
      return { items: (await coordinator.execute(command)).results };
    },
  );
};
