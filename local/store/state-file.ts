// What outlasts a stop or a reboot. Pods and Servers end with the network, and every status is
// derived, but for a group's releases.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import * as z from "zod";
import { messageOf, UsherError } from "../../model/errors.ts";
import { sameJson } from "../../model/merge.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { Label } from "../../model/resources/pod.ts";
import type { Change } from "./store.ts";
import { syncFolder } from "./sync-folder.ts";

/** Of the whole state directory. Raise it for a change that an earlier Usher would misread. */
const FORMAT = 1;
const SAVED_KINDS = [
  "Network",
  "ProxyGroup",
  "ServerGroup",
  "ConfigMap",
  "Secret",
  "PersistentVolumeClaim",
] as const;

export const StoredObject = z.looseObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.looseObject({
    name: z.string(),
    namespace: z.string(),
    uid: z.string(),
    creationTimestamp: z.string(),
  }),
});

const Content = z.object({
  format: z.literal(FORMAT),
  /** The proxy group that has the default port. */
  firstGroup: z.string().optional(),
  objects: z.array(StoredObject.extend({ kind: z.enum(SAVED_KINDS) })),
});

export interface Saved {
  firstGroup?: string | undefined;
  objects: Stored[];
}

export class StateFile {
  constructor(private readonly path: string) {}

  load(): Stored[] {
    return this.loadAll().objects;
  }

  loadAll(): Saved {
    if (!existsSync(this.path)) return { objects: [] };
    let content: unknown;
    try {
      content = this.read();
    } catch (error) {
      throw this.refuse(`cannot be read (${messageOf(error)})`);
    }
    this.refuseNewer(content);
    const { data } = Content.safeParse(content);
    if (!data) throw this.refuse("is not a state file of Usher's");
    return { firstGroup: data.firstGroup, objects: data.objects.map(unversioned) };
  }

  checkFormat(): void {
    let content: unknown;
    try {
      content = this.read();
    } catch {
      // A file that is missing or damaged is for `load` to judge.
    }
    this.refuseNewer(content);
  }

  /**
   * Takes the room for the next content, and returns the step that puts it in place. So a kill at
   * any moment leaves the old file or the new.
   */
  prepare({ firstGroup, objects }: Saved): () => void {
    const kept = SAVED_KINDS.flatMap((kind) => objects.filter((object) => object.kind === kind));
    const content = {
      format: FORMAT,
      firstGroup,
      objects: kept.flatMap((one) => savedPart(one) ?? []),
    };
    const next = `${this.path}.next`;
    try {
      writeFileSync(next, JSON.stringify(content, undefined, 2), { mode: 0o600, flush: true });
    } catch (error) {
      rmSync(next, { force: true });
      throw error;
    }
    return () => {
      renameSync(next, this.path);
      syncIfPossible(dirname(this.path));
    };
  }

  private read(): unknown {
    return JSON.parse(readFileSync(this.path, "utf8"));
  }

  private refuseNewer(content: unknown): void {
    const { data } = z.object({ format: z.int() }).safeParse(content);
    if (data && data.format > FORMAT)
      throw this.refuse(`has format ${data.format}, which needs a newer Usher`);
  }

  private refuse(problem: string): UsherError {
    return new UsherError("CannotStart", `${this.path} ${problem}; it was left as it is`);
  }
}

/**
 * When a change must be in the file. What an admin has had confirmed cannot wait. The operator's
 * finalizers, claims and releases come by the hundred and are made again if they are lost, so they share a write.
 */
export function urgencyOf({ before, after, shown }: Change): "now" | "soon" | "never" {
  const [was, is] = [before, after].map((object) => object && savedPart(object));
  if (sameJson(was, is)) return "never";
  if (shown.kind === "PersistentVolumeClaim" && !before) return "soon";
  if (shown.metadata.labels?.[Label.kept]) return "soon";
  const [a, b] = [was, is].map(
    (one) => one && { ...one, status: undefined, metadata: { ...one.metadata, finalizers: [] } },
  );
  return sameJson(a, b) ? "soon" : "now";
}

/** A store gives out versions of its own. */
export function unversioned(object: z.infer<typeof StoredObject>): Stored {
  return { ...object, metadata: { ...object.metadata, resourceVersion: "" } };
}

function savedPart(object: Stored) {
  const isRendered = object.kind === "ConfigMap" && object.metadata.labels?.[Label.podHash];
  if (isRendered || !SAVED_KINDS.some((kind) => kind === object.kind)) return undefined;
  const metadata = { ...object.metadata, resourceVersion: undefined };
  const { releases } = (object as Group).status ?? {};
  return { ...object, metadata, status: releases && { releases } };
}

/** The change stands either way, so a failure is not the caller's. */
function syncIfPossible(folder: string): void {
  try {
    syncFolder(folder);
  } catch {
    // Some systems cannot.
  }
}
