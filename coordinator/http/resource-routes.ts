// The resources of one machine, for the verbs that would otherwise talk to Kubernetes.
import * as z from "zod";
import { Preview } from "../../model/api/preview.ts";
import { VERBS } from "../../model/api/verbs.ts";
import { UsherError } from "../../model/errors.ts";
import { MAX_MANIFEST_BYTES } from "../../model/limits.ts";
import { Deletion } from "../../model/manifest/deletable.ts";
import { ApplyResult } from "../../model/manifest/documents.ts";
import { isKind } from "../../model/resources/kinds.ts";
import { entriesOf } from "../commands/dispatch.ts";
import { callerOf, clientsWho } from "./auth.ts";
import { answers, InNetwork, listOf, NETWORK, type Routes } from "./routes.ts";

const config = clientsWho("manage");
// JSON writes a quote or a line end as two bytes, and each source has a name.
const bodyLimit = 3 * MAX_MANIFEST_BYTES;
const shared = { description: "Only for the user who runs `usher up`.", params: InNetwork };

const applyManifest = {
  ...shared,
  operationId: "applyManifest",
  summary: "Store a manifest",
  body: VERBS.apply.schema,
  response: answers(ApplyResult, ["InvalidManifest", "CannotStart"]),
};

const planManifest = {
  ...applyManifest,
  operationId: "planManifest",
  summary: "Say what a manifest would do",
  response: answers(Preview, ["InvalidManifest", "CannotStart"]),
};

const deleteResource = {
  ...shared,
  operationId: "deleteResource",
  summary: "Delete a resource",
  body: VERBS.delete.schema,
  response: answers(Deletion, ["NotFound"]),
};

const listResources = {
  ...shared,
  operationId: "listResources",
  summary: "List the resources of a kind",
  params: InNetwork.extend({ kind: z.string().describe("Such as ServerGroup. Not Secret.") }),
  response: answers(listOf(z.unknown()), ["NotFound"]),
};

export const resourceRoutes: Routes = (app, { coordinator }) => {
  app.post(`${NETWORK}/apply`, { config, bodyLimit, schema: applyManifest }, (request) => {
    const action = { verb: "apply" as const, ...request.body };
    return coordinator.execute({ ...request.params, actor: callerOf(request, "client"), action });
  });
  app.post(`${NETWORK}/plan`, { config, bodyLimit, schema: planManifest }, ({ body }) =>
    coordinator.resources().preview(entriesOf(body)),
  );
  app.post(`${NETWORK}/delete`, { config, schema: deleteResource }, (request) => {
    const action = { verb: "delete" as const, ...request.body };
    return coordinator.execute({ ...request.params, actor: callerOf(request, "client"), action });
  });
  app.get(
    `${NETWORK}/resources/:kind`,
    { config, schema: listResources },
    ({ params: { kind } }) => {
      if (!isKind(kind) || kind === "Secret")
        throw new UsherError("NotFound", `${kind} cannot be listed`);
      return { items: coordinator.resources().list(kind) };
    },
  );
};
