import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type Document as YamlDocument,
} from "yaml";
import { messageOf, UsherError } from "../errors.ts";
import { describeDocument, Document, mayShareNamespace } from "./documents.ts";
import { check, formatPath, type Path } from "./explain.ts";

export interface Source {
  file: string;
  text: string;
}

/** A checked document with its defaults filled in, which still knows where it came from. */
export interface Entry {
  document: Document;
  /** The same, with no default filled in. */
  written?: object;
  /** A line of the form `file:line: field: message`. */
  at: (path: Path, message: string) => string;
}

export function invalidManifest(problems: string[]): UsherError {
  return new UsherError("InvalidManifest", problems.join("\n"));
}

/** Reads YAML or JSON. It throws one error that lists every problem. */
export function parseManifest(sources: Source[]): Entry[] {
  const problems: string[] = [];
  const entries = sources.flatMap((source) => parseSource(source, problems));
  problems.push(...duplicatesIn(entries));
  if (entries.length === 0 && problems.length === 0) {
    problems.push(`${sources.map(({ file }) => file).join(", ")}: holds no resources`);
  }
  if (problems.length > 0) throw invalidManifest(problems);
  return entries;
}

function duplicatesIn(entries: Entry[]): string[] {
  const seen = new Map<string, Document[]>();
  return entries.flatMap(({ document, at }) => {
    const resource = describeDocument(document);
    const earlier = seen.get(resource) ?? [];
    seen.set(resource, [...earlier, document]);
    return earlier.some((other) => mayShareNamespace(document, other))
      ? [at(["metadata", "name"], `${resource} appears twice`)]
      : [];
  });
}

function parseSource({ file, text: written }: Source, problems: string[]): Entry[] {
  // YAML takes a lone carriage return for a line break, and the parser does not.
  const text = written.replaceAll(/\r(?!\n)/g, "\n");
  const lineCounter = new LineCounter();
  const place = (offset: number) => `${file}:${lineCounter.linePos(offset).line}`;
  const entries: Entry[] = [];
  for (const yaml of parseAllDocuments(text, { lineCounter, prettyErrors: false, merge: true })) {
    // Errors after the first are mostly its echoes.
    const [syntax] = yaml.errors;
    if (syntax) {
      // Text that was pasted from a web page looks right, so the parser's words would not help.
      const cause = text.slice(...syntax.pos).includes("\u00A0")
        ? "there is a no-break space (U+00A0) where a plain one belongs"
        : syntax.message;
      problems.push(`${place(syntax.pos[0])}: not valid YAML: ${cause}`);
      continue;
    }
    const at = (path: Path, message: string) =>
      `${place(offsetOf(yaml, path))}: ${formatPath(path) || "the document"}: ${message}`;
    try {
      const input: unknown = yaml.toJS();
      if (input === null) continue;
      const result = check(Document, input);
      if ("value" in result) entries.push({ document: result.value, written: input as object, at });
      else problems.push(...result.complaints.map(({ path, message }) => at(path, message)));
    } catch (error) {
      problems.push(`${place(offsetOf(yaml, []))}: not valid YAML: ${messageOf(error)}`);
    }
  }
  return entries;
}

/** Where a field is written, or else the nearest thing around it that is. */
function offsetOf(yaml: YamlDocument.Parsed, path: Path): number {
  let node: unknown = yaml.contents;
  let offset = yaml.contents?.range[0] ?? 0;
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
