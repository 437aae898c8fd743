// The routes for a matchmaker.
import * as z from "zod";
import { AllocationRequest, AllocationView } from "../../model/allocation.ts";
import type { Client } from "../../model/caller.ts";
import { UsherError } from "../../model/errors.ts";
import { notFound } from "../../model/words.ts";
import type { Coordinator } from "../coordinator.ts";
import { ActingFor, actorOf } from "./actor.ts";
import { Confirmation, listOf } from "./answers.ts";
import { checkSees } from "./auth.ts";
import { type Route, route } from "./route.ts";

const ALLOCATIONS = "/v1/allocations";
const KEY_HEADER = "idempotency-key";

const InNetwork = z.strictObject({
  namespace: z.string().min(1).optional().describe("Unset: the token's, or the only network's."),
});
const Named = z.object({ name: z.string().describe("The allocation's name.") });

const allocate = route(
  {
    id: "allocate",
    method: "POST",
    path: ALLOCATIONS,
    summary: "Claim a server, and send players there",
    description:
      "Needs a read-write token. Answers once the claim is stored and its server is Ready, which takes as long as a start if none is warm.",
    callers: ["client"],
    headers: ActingFor.extend({
      [KEY_HEADER]: AllocationRequest.shape.idempotencyKey.describe("As idempotencyKey."),
    }),
    body: AllocationRequest.extend(InNetwork.shape),
    answer: AllocationView,
    errors: [
      "NotFound",
      "AllocationConflict",
      "AllocationEnded",
      "Unavailable",
      "UnderMaintenance",
      "WakeCooldown",
      "AtCapacity",
      "StartFailed",
      "OperatorAway",
      "NotRunning",
      "ClusterRefused",
    ],
  },
  ({ coordinator, caller, headers, body: { namespace, ...request } }) => {
    const idempotencyKey = headers[KEY_HEADER] ?? request.idempotencyKey;
    if (request.idempotencyKey !== undefined && request.idempotencyKey !== idempotencyKey)
      throw new UsherError("BadRequest", "the header Idempotency-Key and idempotencyKey differ");
    return coordinator.allocate(
      namespaceFor(caller, namespace, coordinator),
      actorOf(caller, headers),
      { ...request, idempotencyKey },
    );
  },
);

const listAllocations = route(
  {
    id: "listAllocations",
    method: "GET",
    path: ALLOCATIONS,
    summary: "List the allocations that hold a server",
    callers: ["client"],
    query: InNetwork,
    answer: listOf(AllocationView),
    errors: ["NotFound", "OperatorAway"],
  },
  ({ coordinator, caller, query }) => ({
    items: coordinator.allocations(namespaceFor(caller, query.namespace, coordinator)),
  }),
);

const getAllocation = route(
  {
    id: "getAllocation",
    method: "GET",
    path: `${ALLOCATIONS}/:name`,
    summary: "Read an allocation that holds a server",
    callers: ["client"],
    params: Named,
    query: InNetwork,
    answer: AllocationView,
    errors: ["NotFound", "OperatorAway"],
  },
  ({ coordinator, caller, params, query }) =>
    find(params.name, coordinator.allocations(namespaceFor(caller, query.namespace, coordinator))),
);

const endAllocation = route(
  {
    id: "endAllocation",
    method: "DELETE",
    path: `${ALLOCATIONS}/:name`,
    summary: "End an allocation, and its server",
    description:
      "Needs a read-write token. Its players move to a fallback, and then the server stops. Answers once that is stored.",
    callers: ["client"],
    params: Named,
    query: InNetwork,
    headers: ActingFor,
    answer: Confirmation,
    errors: ["NotFound", "AllocationEnded", "OperatorAway", "ClusterRefused"],
  },
  async ({ coordinator, caller, params, query, headers }) => {
    const namespace = namespaceFor(caller, query.namespace, coordinator);
    const { server } = find(params.name, coordinator.allocations(namespace));
    const action = { verb: "end", name: server, allocation: params.name } as const;
    const actor = actorOf(caller, headers);
    return { message: await coordinator.execute({ namespace, actor, action }) };
  },
);

function namespaceFor(client: Client, named: string | undefined, coordinator: Coordinator): string {
  const namespace = named ?? client.namespace ?? theOnly(coordinator.namespaces());
  checkSees(client, namespace);
  return namespace;
}

function theOnly(namespaces: string[]): string {
  const [only, other] = namespaces;
  if (only === undefined) throw new UsherError("NotFound", "there is no network");
  if (other === undefined) return only;
  throw new UsherError("BadRequest", `namespace is required: one of ${namespaces.join(", ")}`);
}

function find(name: string, live: AllocationView[]): AllocationView {
  const found = live.find((allocation) => allocation.name === name);
  if (found) return found;
  throw notFound(
    "running allocation",
    name,
    live.map((allocation) => allocation.name),
  );
}

export const allocationRoutes: Route[] = [allocate, listAllocations, getAllocation, endAllocation];
