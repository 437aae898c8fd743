// What `usher up` keeps between runs. Pods and Servers end with it, and every status is derived.
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import * as z from "zod";
import { messageOf, UsherError } from "../../model/errors.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { EmbeddedStore } from "./store.ts";

const FORMAT = 1;
const SAVED_KINDS = [
  "Network",
  "ProxyGroup",
  "ServerGroup",
  "ConfigMap",
  "Secret",
  "PersistentVolumeClaim",
] as const;

const SavedObject = z.looseObject({
  apiVersion: z.string(),
  kind: z.enum(SAVED_KINDS),
  metadata: z.looseObject({
    name: z.string(),
    namespace: z.string(),
    uid: z.string(),
    creationTimestamp: z.string(),
  }),
});

export class StateFile {
  private written = "";

  constructor(private readonly path: string) {}

  load(): Stored[] {
    if (!existsSync(this.path)) return [];
    const refuse = (problem: string) =>
      new UsherError("CannotStart", `${this.path} ${problem}; it was left as it is`);
    let content: unknown;
    try {
      content = JSON.parse(readFileSync(this.path, "utf8"));
    } catch (error) {
      throw refuse(`cannot be read (${messageOf(error)})`);
    }
    const { data: header } = z.object({ format: z.int() }).safeParse(content);
    if (header && header.format > FORMAT)
      throw refuse(`has format ${header.format}, which needs a newer Usher`);
    const { data } = z
      .object({ format: z.literal(FORMAT), objects: z.array(SavedObject) })
      .safeParse(content);
    if (!data) throw refuse("is not a state file of Usher's");
    return data.objects.map((object) => ({
      ...object,
      metadata: { ...object.metadata, resourceVersion: "" },
    }));
  }

  /** Saves after every change to a kind that is kept. */
  follow(store: EmbeddedStore): Cancel {
    const save = () => this.save(store);
    const cancels = SAVED_KINDS.map((kind) =>
      store.watch(kind, undefined, { listed: save, changed: save, removed: save }),
    );
    return () => cancels.forEach((cancel) => cancel());
  }

  /** Replaces the file in one step, so that a kill at any moment leaves the old one or the new. */
  save(store: EmbeddedStore): void {
    const objects = SAVED_KINDS.flatMap((kind): Stored[] => store.all(kind)).map((object) => ({
      ...object,
      metadata: { ...object.metadata, resourceVersion: undefined },
      status: undefined,
    }));
    const text = JSON.stringify({ format: FORMAT, objects }, undefined, 2);
    if (text === this.written) return;
    const next = `${this.path}.next`;
    const file = openSync(next, "w", 0o600);
    try {
      writeFileSync(file, text);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(next, this.path);
    this.written = text;
  }
}
