// The embedded store over HTTP, for the verbs that would otherwise talk to Kubernetes.
import type { FastifyInstance } from "fastify";
import * as z from "zod";
import { createApp } from "../coordinator/http/app.ts";
import { Guard } from "../coordinator/http/auth.ts";
import type { Authenticate } from "../model/caller.ts";
import { UsherError } from "../model/errors.ts";
import { MAX_MANIFEST_BYTES } from "../model/limits.ts";
import { type Deletion, Reference } from "../model/manifest/deletable.ts";
import type { Applied } from "../model/manifest/documents.ts";
import { type Entry, parseManifest } from "../model/manifest/parse.ts";
import type { Preview } from "../model/preview.ts";
import { isKind, type Kind } from "../model/resources/kinds.ts";
import type { Stored } from "../model/resources/meta.ts";
import type { Logger } from "../runtime/logger.ts";

const ApplyRequest = z.object({
  sources: z.array(z.object({ file: z.string(), text: z.string() })),
});

export interface StoreAccess {
  apply(entries: Entry[]): Promise<Applied[]>;
  preview(entries: Entry[]): Preview;
  delete(reference: Reference): Promise<Deletion>;
  list(kind: Kind): Stored[];
}

export function createStoreApi(
  store: StoreAccess,
  authenticate: Authenticate,
  log: Logger,
): FastifyInstance {
  const app = createApp(log);
  app.addHook("onRequest", new Guard("client", authenticate).admit);

  // JSON writes a quote or a line end as two bytes, and each source has a name.
  const large = { bodyLimit: 3 * MAX_MANIFEST_BYTES };
  app.post("/apply", large, async ({ body }) => ({ items: await store.apply(manifestIn(body)) }));
  app.post("/preview", large, ({ body }) => store.preview(manifestIn(body)));
  app.post("/delete", ({ body }) => {
    const { data } = Reference.safeParse(body);
    if (!data) throw new UsherError("BadRequest", "the body must give a kind and a name");
    return store.delete(data);
  });
  app.get<{ Params: { kind: string } }>("/objects/:kind", ({ params: { kind } }) => {
    if (!isKind(kind) || kind === "Secret")
      throw new UsherError("NotFound", `${kind} cannot be listed`);
    return { items: store.list(kind) };
  });
  return app;
}

function manifestIn(body: unknown): Entry[] {
  const { data } = ApplyRequest.safeParse(body);
  if (!data) throw new UsherError("BadRequest", "the body must list the sources of a manifest");
  return parseManifest(data.sources);
}
