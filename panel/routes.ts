// The live page. Its files hold nothing of any network, so only its board is guarded.
import { createHash } from "node:crypto";
import type { FastifyInstance, FastifyRequest } from "fastify";
import * as z from "zod";
import { type Client, sees } from "../model/api/caller.ts";
import { UsherError } from "../model/errors.ts";
import { checked } from "../model/manifest/explain.ts";
import { Limiter } from "../coordinator/http/limits.ts";
import { admit, callerOf, checkSees, clientsWho, tokenOf } from "../coordinator/http/auth.ts";
import type { RouteHost } from "../coordinator/http/routes.ts";
import type { Board } from "./board.ts";
import { cardsOf } from "./cards.ts";
import { isFromThisMachine } from "./loopback.ts";
import { Surveys } from "./survey.ts";

const MEDIA_TYPES = {
  "index.html": "text/html; charset=utf-8",
  "page.js": "text/javascript; charset=utf-8",
  "page.css": "text/css; charset=utf-8",
  "icon.svg": "image/svg+xml",
};

const HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join("; "),
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

const AT_THIS_MACHINE: Client = { name: "someone at this machine", access: "read" };

const Name = z.string().max(300).optional();
const Query = z.object({ namespace: Name, find: Name, open: Name });

export interface PageOptions {
  /** Never in a cluster, where a port-forward and a sidecar both arrive from loopback. */
  trustsLoopback: boolean;
}

export function livePage(options: PageOptions) {
  return (app: FastifyInstance, host: RouteHost) => servePage(app, host, options);
}

function servePage(app: FastifyInstance, host: RouteHost, options: PageOptions): void {
  const limiter = new Limiter(app, "client");
  const surveys = new Surveys(host);
  let loading: ReturnType<typeof loadPage> | undefined;
  const page = () => (loading ??= loadPage());

  async function viewerOf(request: FastifyRequest): Promise<Client> {
    const isTrusted = options.trustsLoopback && isFromThisMachine(request.ip, request.headers);
    if (isTrusted && !tokenOf(request)) request.caller = { kind: "client", ...AT_THIS_MACHINE };
    else await admit(request, host.authenticate);
    return callerOf(request, "client");
  }

  for (const [name, type] of Object.entries(MEDIA_TYPES)) {
    app.get(name === "index.html" ? "/" : `/${name}`, async (_request, reply) => {
      const { files } = await page();
      return reply.headers(HEADERS).type(type).send(files[name]);
    });
  }

  app.get("/board.json", { config: clientsWho("read") }, async (request, reply): Promise<Board> => {
    void reply.headers(HEADERS);
    const viewer = await viewerOf(request);
    const { namespace: asked, ...focus } = checked(Query, request.query);
    if (asked) checkSees(viewer, asked);
    const namespaces = host.coordinator
      .namespaces()
      .filter((namespace) => sees(viewer, namespace))
      .toSorted();
    const namespace = asked || viewer.namespace || namespaces[0];
    if (!namespace) throw new UsherError("NotFound", "there is no network yet");
    void reply.header("x-usher-page", (await page()).version);
    return limiter.run(request, () => {
      const survey = surveys.of(namespace);
      return { ...survey, namespaces, groups: cardsOf(survey, focus) };
    });
  });
}

async function loadPage() {
  const { default: files } = await import("./files.ts");
  // A page that stays open through an upgrade tells by this that it must load itself again.
  const version = createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 16);
  return { files, version };
}
