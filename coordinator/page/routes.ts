// The live page. Its files hold nothing of any network, so only its board is guarded.
import { createHash } from "node:crypto";
import type { FastifyInstance, FastifyRequest } from "fastify";
import * as z from "zod";
import { type Client, sees } from "../../model/caller.ts";
import { UsherError } from "../../model/errors.ts";
import { checked } from "../../model/manifest/explain.ts";
import { Allowances } from "../allowances.ts";
import { checkSees, Guard, tokenOf } from "../http/auth.ts";
import type { RouteHost } from "../http/route.ts";
import type { Board } from "./board.ts";
import { cardsOf } from "./cards.ts";
import { loadPage, MEDIA_TYPES, type PageFiles } from "./files.ts";
import { isFromThisMachine } from "./loopback.ts";
import { Surveys } from "./survey.ts";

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

export function servePage(app: FastifyInstance, host: RouteHost, options: PageOptions): void {
  const guard = new Guard("client", host.authenticate);
  const allowances = new Allowances(host.clock);
  const surveys = new Surveys(host);
  let loading: Promise<{ files: PageFiles; version: string }> | undefined;
  const page = () =>
    (loading ??= loadPage().then(
      (files) => ({ files, version: versionOf(files) }),
      (error: unknown) => {
        loading = undefined;
        throw error;
      },
    ));

  async function viewerOf(request: FastifyRequest): Promise<Client> {
    const isTrusted = options.trustsLoopback && isFromThisMachine(request.ip, request.headers);
    if (isTrusted && !tokenOf(request)) return AT_THIS_MACHINE;
    await guard.admit(request);
    return guard.callerOf(request);
  }

  for (const [name, type] of Object.entries(MEDIA_TYPES)) {
    app.get(name === "index.html" ? "/" : `/${name}`, async (_request, reply) => {
      const { files } = await page();
      return reply.headers(HEADERS).type(type).send(files.get(name));
    });
  }

  app.get("/board.json", async (request, reply): Promise<Board> => {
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
    return allowances.spend({ kind: "client", ...viewer }, () => {
      const survey = surveys.of(namespace);
      return { ...survey, namespaces, groups: cardsOf(survey, focus) };
    });
  });
}

/** A page that stays open through an upgrade tells by this that it must load itself again. */
function versionOf(files: PageFiles): string {
  const hash = createHash("sha256");
  for (const name of Object.keys(MEDIA_TYPES)) hash.update(files.get(name) ?? "");
  return hash.digest("hex").slice(0, 16);
}
