import type { FastifyInstance } from "fastify";
import type { Authenticate } from "../../model/caller.ts";
import { Verb } from "../../model/command.ts";
import { checked } from "../../model/manifest/explain.ts";
import type { Coordinator } from "../coordinator.ts";
import { Guard } from "./auth.ts";

interface InNetwork {
  Params: { namespace: string };
}

/** The routes for admins and their tools. */
export function clientRoutes(
  app: FastifyInstance,
  coordinator: Coordinator,
  authenticate: Authenticate,
): void {
  const guard = new Guard("client", authenticate);
  const guarded = { onRequest: guard.admit };
  const network = "/v1/networks/:namespace";

  app.get<InNetwork>(network, guarded, ({ params }) => coordinator.view(params.namespace));
  app.get<InNetwork>(`${network}/players`, guarded, ({ params }) => ({
    items: coordinator.players(params.namespace),
  }));
  app.get<InNetwork>(`${network}/transfers`, guarded, ({ params }) => ({
    items: coordinator.transfers(params.namespace),
  }));
  app.post<InNetwork>(`${network}/commands`, guarded, async (request) => {
    const { namespace } = request.params;
    const actor = guard.callerOf(request).name;
    return {
      message: await coordinator.execute({ namespace, actor, action: checked(Verb, request.body) }),
    };
  });
}
