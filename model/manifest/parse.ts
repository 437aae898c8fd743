import { isMap, isNode, isScalar, isSeq } from "yaml";
import { UsherError } from "../errors.ts";
import { formatBytes, MAX_MANIFEST_BYTES, MAX_PROBLEMS } from "../limits.ts";
import { isMapping } from "../merge.ts";
import { describeDocument, Document, DocumentIndex } from "./documents.ts";
import { check, formatPath, type Path } from "./explain.ts";
import { plainLines } from "./saved-text.ts";
import { readYaml, YamlUsage } from "./yaml.ts";

export const TOO_LARGE = `makes the manifest longer than ${formatBytes(MAX_MANIFEST_BYTES)}; apply it in parts`;

export interface Source {
  file: string;
  text: string;
}

/** A checked document with its defaults filled in, which still knows where it came from. */
export interface Entry {
  document: Document;
  /** The paths in it are relative to this file. */
  file?: string;
  /** The same, with no default filled in. */
  written?: object;
  /** A line of the form `file:line: field: message`. */
  at: (path: Path, message: string) => string;
}

/** The files of one command, and what they say. */
export interface Manifest {
  sources: Source[];
  entries: Entry[];
}

export function invalidManifest(problems: string[]): UsherError {
  const listed = problems.slice(0, MAX_PROBLEMS);
  if (problems.length >= MAX_PROBLEMS) listed.push(`at most ${MAX_PROBLEMS} problems are listed`);
  return new UsherError("InvalidManifest", listed.join("\n"));
}

/** Reads YAML or JSON. It throws one error that lists every problem. */
export function parseManifest(sources: Source[]): Entry[] {
  checkSize(sources);
  const problems: string[] = [];
  const usage = new YamlUsage();
  const entries = sources.flatMap((source) =>
    usage.isOverLimit ? [] : parseSource(source, usage, problems),
  );
  problems.push(...duplicatesIn(entries).slice(0, MAX_PROBLEMS));
  if (entries.length === 0 && problems.length === 0) {
    problems.push(`${sources.map(({ file }) => file).join(", ")}: holds no resources`);
  }
  if (problems.length > 0) throw invalidManifest(problems);
  return entries;
}

function checkSize(sources: Source[]): void {
  let bytes = 0;
  for (const { file, text } of sources) {
    bytes += Buffer.byteLength(text);
    if (bytes > MAX_MANIFEST_BYTES) throw invalidManifest([`${file}: ${TOO_LARGE}`]);
  }
}

function duplicatesIn(entries: Entry[]): string[] {
  const seen = new DocumentIndex();
  return entries.flatMap(({ document, at }) => {
    if (seen.find(document.kind, document.metadata))
      return [at(["metadata", "name"], `${describeDocument(document)} appears twice`)];
    seen.add(document);
    return [];
  });
}

function parseSource({ file, text }: Source, usage: YamlUsage, problems: string[]): Entry[] {
  const entries: Entry[] = [];
  for (const reading of readYaml(separateJson(plainLines(text)), { merge: true, usage })) {
    if ("problem" in reading) {
      problems.push(`${file}:${reading.line}: ${reading.problem}`);
      if (problems.length >= MAX_PROBLEMS) return entries;
      continue;
    }
    for (const { input, within } of resourcesIn(reading.value)) {
      const at = (path: Path, message: string) => {
        const line = reading.lineAt(offsetOf(reading.root, [...within, ...path]));
        return `${file}:${line}: ${formatPath(path) || "the document"}: ${message}`;
      };
      const result = check(Document, input);
      if ("value" in result)
        entries.push({ document: result.value, file, written: input as object, at });
      else problems.push(...result.complaints.map(({ path, message }) => at(path, message)));
      if (problems.length >= MAX_PROBLEMS) return entries;
    }
  }
  return entries;
}

/** `jq` prints one object after another, with nothing between them. */
function separateJson(text: string): string {
  return text.startsWith("{") ? text.replaceAll(/\}(\n+)\{/g, "}$1--- {") : text;
}

/** `kubectl get` prints a List, and `usher get` only its items. */
function resourcesIn(value: unknown): { input: unknown; within: Path }[] {
  const { kind = "List", items } = isMapping(value) ? value : {};
  if (typeof kind !== "string" || !kind.endsWith("List") || !Array.isArray(items))
    return [{ input: value, within: [] }];
  return items.map((input: unknown, index) => ({ input, within: ["items", index] }));
}

/** Where a field is written, or else the nearest thing around it that is. */
function offsetOf(root: unknown, path: Path): number {
  let node = root;
  let offset = (isNode(root) && root.range?.[0]) || 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const written = pair?.key ?? node;
    if (!isNode(written)) break;
    offset = written.range?.[0] ?? offset;
  }
  return offset;
}
