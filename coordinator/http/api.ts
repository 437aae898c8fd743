import type { FastifyInstance } from "fastify";
import { Allowances } from "../allowances.ts";
import { allocationRoutes } from "./allocation-routes.ts";
import { clientRoutes } from "./client-routes.ts";
import { describeApi } from "./openapi.ts";
import type { RouteHost } from "./route.ts";
import { selfRoutes } from "./self-routes.ts";

/** A route that is listed here is served, guarded and documented. */
const ROUTES = [...clientRoutes, ...allocationRoutes, ...selfRoutes];

export function openApiDocument(): object {
  return describeApi(ROUTES);
}

export function serveApi(app: FastifyInstance, host: RouteHost): void {
  const allowances = new Allowances(host.clock);
  for (const route of ROUTES) route.serve(app, host, allowances);
  let document: object | undefined;
  app.get("/v1/openapi.json", () => (document ??= openApiDocument()));
}
