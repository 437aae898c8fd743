// The routes for admins and their tools.
import * as z from "zod";
import { sees } from "../../model/caller.ts";
import { Verb } from "../../model/command.ts";
import { inEnglish } from "../../model/phrase.ts";
import { NetworkView, PlayerView, TransferView } from "../../model/view.ts";
import { why } from "../../model/why.ts";
import { ActingFor, actorOf } from "./actor.ts";
import { Confirmation, listOf } from "./answers.ts";
import { type Route, route } from "./route.ts";

const NETWORK = "/v1/networks/:namespace";

const InNetwork = z.object({ namespace: z.string().describe("The network's namespace.") });

const listNetworks = route(
  {
    id: "listNetworks",
    method: "GET",
    path: "/v1/networks",
    summary: "List the networks that the token may see",
    callers: ["client"],
    answer: listOf(NetworkView.pick({ namespace: true, name: true, players: true })),
    errors: ["OperatorAway"],
  },
  ({ coordinator, caller }) => ({
    items: coordinator
      .namespaces()
      .filter((namespace) => sees(caller, namespace))
      .map((namespace) => coordinator.view(namespace))
      .map(({ namespace, name, players }) => ({ namespace, name, players })),
  }),
);

const getNetwork = route(
  {
    id: "getNetwork",
    method: "GET",
    path: NETWORK,
    summary: "Read a network, with its groups, proxies and servers",
    callers: ["client"],
    params: InNetwork,
    answer: NetworkView,
    errors: ["NotFound", "OperatorAway"],
  },
  ({ coordinator, params }) => coordinator.view(params.namespace),
);

const listPlayers = route(
  {
    id: "listPlayers",
    method: "GET",
    path: `${NETWORK}/players`,
    summary: "List who is online",
    callers: ["client"],
    params: InNetwork,
    answer: listOf(PlayerView),
    errors: ["NotFound", "OperatorAway"],
  },
  ({ coordinator, params }) => ({ items: coordinator.players(params.namespace) }),
);

const getPlayer = route(
  {
    id: "getPlayer",
    method: "GET",
    path: `${NETWORK}/players/:player`,
    summary: "Find one online player",
    callers: ["client"],
    params: InNetwork.extend({
      player: z.string().describe("A name, in any letter case, or a UUID."),
    }),
    answer: PlayerView,
    errors: ["NotFound", "OperatorAway"],
  },
  ({ coordinator, params }) => coordinator.player(params.namespace, params.player),
);

const listTransfers = route(
  {
    id: "listTransfers",
    method: "GET",
    path: `${NETWORK}/transfers`,
    summary: "List recent transfers, and how each ended",
    callers: ["client"],
    params: InNetwork,
    answer: listOf(TransferView),
    errors: ["NotFound", "OperatorAway"],
  },
  ({ coordinator, params }) => ({ items: coordinator.transfers(params.namespace) }),
);

const explainGroup = route(
  {
    id: "explainGroup",
    method: "GET",
    path: `${NETWORK}/groups/:group/why`,
    summary: "Say who or what holds up a group's roll",
    callers: ["client"],
    params: InNetwork.extend({
      group: z.string().describe("A group, or one of its servers or proxies."),
    }),
    answer: z.object({
      lines: z.array(z.string()).describe("A paragraph for each thing that is waited for."),
    }),
    errors: ["NotFound", "OperatorAway"],
  },
  ({ coordinator, clock, params: { namespace, group } }) => {
    const view = coordinator.view(namespace);
    const lines = why(group, view, coordinator.players(namespace), clock.nowMs());
    return { lines: lines.map(inEnglish) };
  },
);

const runCommand = route(
  {
    id: "runCommand",
    method: "POST",
    path: `${NETWORK}/commands`,
    summary: "Run a command",
    description:
      "Needs a read-write token. Answers once the change is stored, the players have moved, or the world that was woken is Ready.",
    callers: ["client"],
    params: InNetwork,
    headers: ActingFor,
    body: Verb,
    answer: Confirmation,
    errors: [
      "NotFound",
      "WrongPhase",
      "NotMoved",
      "AllocationEnded",
      "WakeNotAllowed",
      "UnderMaintenance",
      "WakeCooldown",
      "AtCapacity",
      "StartFailed",
      "NotRunning",
      "OperatorAway",
      "ClusterRefused",
    ],
  },
  async ({ coordinator, caller, params: { namespace }, headers, body: action }) => {
    const actor = actorOf(caller, headers);
    return { message: await coordinator.execute({ namespace, actor, action }) };
  },
);

export const clientRoutes: Route[] = [
  listNetworks,
  getNetwork,
  listPlayers,
  getPlayer,
  listTransfers,
  explainGroup,
  runCommand,
];
