// What a jar says of itself.
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { type Entry, fromBufferPromise } from "yauzl";
import * as z from "zod";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import { compareReleases } from "../../model/versions.ts";
import type { Java } from "./java.ts";

const END_OF_ZIP = Buffer.from("PK\x05\x06", "latin1");
const MANIFEST = "META-INF/MANIFEST.MF";
const PROTOCOLS = "com/velocitypowered/api/network/ProtocolVersion.class";
/** A class file's major version, less this, is its Java's. */
const CLASS_VERSION_OFFSET = 44;

/** A name that each kind of jar holds. */
const MARKS = { Velocity: "com/velocitypowered/proxy/", Paper: MANIFEST, agent: "cloud/usher/" };
export type JarKind = keyof typeof MARKS;

/** Mojang's `version.json`, which Paper and its forks carry too. */
const GameVersion = z.object({ id: z.string(), java_version: z.int().optional() });

export interface JarFacts {
  /** Of Velocity, or of a server's Minecraft. */
  version?: string;
  java?: number;
  /** Of Velocity: its newest Minecraft. Two snapshots of one version may differ in that. */
  speaks?: string;
  /** It is Paper's launcher, or that of a fork. */
  isPaperclip?: boolean;
}

export interface Jvm {
  java: Java;
  jar: string;
}

/** Changes when the jar is replaced, or one of the other things does. */
export async function fingerprintOf(jar: string, ...others: string[]): Promise<string> {
  const { size, mtimeMs } = await stat(jar);
  const key = JSON.stringify([jar, size, mtimeMs, ...others]);
  return createHash("sha256").update(key).digest("hex").slice(0, 16);
}

/** Throws if it is not that kind of jar. What it does not tell is left out. */
export async function readJar(path: string, kind: JarKind): Promise<JarFacts> {
  const refuse = (problem: string) =>
    new UsherError("CannotStart", `the ${kind} jar ${path} ${problem}`);
  const content = await readFile(path).catch((error: unknown) => {
    throw refuse(
      systemCodeOf(error) === "ENOENT" ? "does not exist" : `cannot be read: ${messageOf(error)}`,
    );
  });
  if (!content.includes(END_OF_ZIP, -65_557)) throw refuse("is not a jar, or is cut short");
  // A zip ends with its entries' names, as plain text.
  if (content.lastIndexOf(MARKS[kind]) < 0)
    throw refuse(`is the wrong jar: it holds no ${MARKS[kind]}`);
  // Java may run what cannot be read here, and says why if it does not.
  return kind === "agent" ? {} : factsIn(content, kind).catch(() => ({}));
}

async function factsIn(content: Buffer, kind: JarKind): Promise<JarFacts> {
  const zip = await fromBufferPromise(content);
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
  const read = async (name: string) => {
    const entry = entries.get(name);
    return entry && buffer(await zip.openReadStreamPromise(entry));
  };

  const manifest = (await read(MANIFEST))?.toString().replaceAll(/\r?\n /g, "") ?? "";
  const attribute = (name: string) => new RegExp(`^${name}: *(\\S+)`, "m").exec(manifest)?.[1];
  const main = await read(`${attribute("Main-Class")?.replaceAll(".", "/")}.class`);
  const java = main && main.readUInt16BE(6) - CLASS_VERSION_OFFSET;
  if (kind === "Velocity") {
    const speaks = newestNamedIn(await read(PROTOCOLS));
    return { version: attribute("Implementation-Version"), java, speaks };
  }
  // A server's main class is a launcher for an old Java, so the game's own need comes first.
  const game = GameVersion.safeParse(JSON.parse((await read("version.json"))?.toString() ?? "{}"));
  const isPaperclip =
    attribute("Main-Class") === "io.papermc.paperclip.Main" &&
    entries.has("META-INF/download-context");
  return { version: game.data?.id, java: game.data?.java_version ?? java, isPaperclip };
}

/** A class holds each string after two bytes of length, of which the first is zero here. */
function newestNamedIn(protocols: Buffer | undefined): string | undefined {
  return (protocols?.toString("latin1").split("\0") ?? [])
    .map((rest) => rest.slice(1, 1 + rest.charCodeAt(0)))
    .filter((text) => /^\d+(\.\d+)+$/.test(text))
    .toSorted(compareReleases)
    .at(-1);
}
