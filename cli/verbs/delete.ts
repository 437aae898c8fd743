import { UsherError } from "../../model/errors.ts";
import { DELETABLE, Reference } from "../../model/manifest/deletable.ts";
import { parseManifest } from "../../model/manifest/parse.ts";
import { Label } from "../../model/resources/pod.ts";
import { noSuch, plural } from "../../model/text/words.ts";
import { connect } from "../connection/connect.ts";
import type { Connection, TargetOptions } from "../connection/connection.ts";
import { awaitDrain } from "../connection/drain-wait.ts";
import { readSources } from "../manifest/files.ts";
import { checkNamespaces, networkOf } from "../manifest/check.ts";
import { print } from "../terminal/output.ts";

export interface DeleteOptions extends TargetOptions {
  file?: string[];
  wait: boolean;
  ignoreNotFound?: boolean;
}

export async function deleteResources(words: string[], options: DeleteOptions): Promise<void> {
  const { connection, references } = await resolve(words, options);
  const missing: string[] = [];
  // Pods need their Network and their files for as long as they drain.
  for (const drains of [true, false]) {
    const lingering = new Map<Reference, string>();
    for (const reference of references.filter(({ kind }) => DELETABLE[kind].drains === drains)) {
      try {
        const deletion = await connection.delete(reference);
        if (deletion.lingering) lingering.set(reference, deletion.lingering);
        print(`${reference.kind}/${reference.name} deleted`);
        await tellOfWorlds(connection, reference);
      } catch (error) {
        if (!(error instanceof UsherError) || error.code !== "NotFound") throw error;
        missing.push(error.message);
      }
    }
    if (options.wait)
      for (const [reference, uid] of lingering) await awaitDrain(connection, reference, uid);
  }
  if (missing.length > 0 && !options.ignoreNotFound)
    throw new UsherError("NotFound", missing.join("\n"));
}

async function tellOfWorlds(connection: Connection, { kind, name }: Reference): Promise<void> {
  if (kind !== "servergroup" && kind !== "server") return;
  // The right to delete is enough, so one who may not list claims is just not told.
  const volumeClaims = await connection.list("PersistentVolumeClaim").catch(() => []);
  const label = kind === "server" ? Label.world : Label.group;
  const { length } = volumeClaims.filter(({ metadata }) => metadata.labels?.[label] === name);
  if (length > 0)
    print(`${plural(length, "world is", "worlds are")} kept; see usher get worlds`, "dim");
}

async function resolve(
  words: string[],
  options: DeleteOptions,
): Promise<{ connection: Connection; references: Reference[] }> {
  if (!options.file) return { references: referencesIn(words), connection: await connect(options) };
  if (words.length > 0) throw new UsherError("BadRequest", "give either names or -f, not both");
  const entries = parseManifest(await readSources(options.file));
  checkNamespaces(entries, options);
  return {
    references: entries.map(({ document }) => referenceTo(document.kind, document.metadata.name)),
    connection: networkOf(entries, await connect(options)),
  };
}

function referencesIn(words: string[]): Reference[] {
  const [first = "", ...names] = words;
  const pairs = first.includes("/")
    ? words.map((word) => word.split("/"))
    : names.map((name) => [first, name]);
  if (
    pairs.length === 0 ||
    pairs.some(
      (pair) => pair.length !== 2 || pair.join("/").split("/").length !== 2 || pair.includes(""),
    )
  )
    throw new UsherError("BadRequest", "say what to delete: KIND NAME..., KIND/NAME... or -f FILE");
  return pairs.map(([kind = "", name = ""]) => referenceTo(kind, name));
}

function referenceTo(word: string, name: string): Reference {
  const kinds = Reference.shape.kind.options;
  const kind = kinds.find((known) =>
    [known, DELETABLE[known].plural].some((form) => form === word.toLowerCase()),
  );
  if (kind) return { kind, name };
  throw new UsherError(
    "BadRequest",
    `${noSuch("kind", word, kinds)}\nthe kinds are ${kinds.join(", ")}`,
  );
}
