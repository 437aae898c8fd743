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
import { Cache, type OnChange } from "../../cluster/cache.ts";
import { messageOf, UsherError } from "../../model/errors.ts";
import { sameJson } from "../../model/merge.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { EmbeddedStore } from "./store.ts";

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

function savedPart(object: Stored): object {
  return {
    ...object,
    metadata: { ...object.metadata, resourceVersion: undefined },
    status: undefined,
  };
}

export class StateFile {
  private written = "";

  constructor(private readonly path: string) {}

  load(): Stored[] {
    if (!existsSync(this.path)) return [];
    let content: unknown;
    try {
      content = this.read();
    } catch (error) {
      throw this.refuse(`cannot be read (${messageOf(error)})`);
    }
    this.refuseNewer(content);
    const { data } = z
      .object({ format: z.literal(FORMAT), objects: z.array(SavedObject) })
      .safeParse(content);
    if (!data) throw this.refuse("is not a state file of Usher's");
    return data.objects.map((object) => ({
      ...object,
      metadata: { ...object.metadata, resourceVersion: "" },
    }));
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

  /** Saves once after each run of changes to what is kept. */
  saveOnChange(store: EmbeddedStore): Cancel {
    let pending: NodeJS.Immediate | undefined;
    const save = () => {
      clearImmediate(pending);
      pending = undefined;
      this.save(store);
    };
    const changed: OnChange<Stored> = (_, edit) => {
      if (!edit || !sameJson(savedPart(edit.before), savedPart(edit.after)))
        pending ??= setImmediate(save);
    };
    const cancels = SAVED_KINDS.map((kind) => store.watch(kind, undefined, new Cache(changed)));
    return () => {
      cancels.forEach((cancel) => cancel());
      if (pending) save();
    };
  }

  /** Replaces the file in one step, so that a kill at any moment leaves the old one or the new. */
  save(store: EmbeddedStore): void {
    const objects = SAVED_KINDS.flatMap((kind): Stored[] => store.all(kind)).map(savedPart);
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
