// Reads YAML within limits. Left to itself, the parser recurses until the process dies, lets an
// alias hold itself, and compares each key of a mapping with every other.
import {
  type Alias,
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  type Node,
  Parser,
  type YAMLMap,
} from "yaml";
import { messageOf } from "../errors.ts";
import { formatBytes, MAX_ALIASED_BYTES, MAX_ALIASES, MAX_NESTING } from "../limits.ts";

export const TOO_DEEP = `is nested more than ${MAX_NESTING} levels deep`;

export type YamlReading =
  | { value: unknown; root: unknown; lineAt: (offset: number) => number }
  | { problem: string; line: number };

class Problem extends Error {
  constructor(
    message: string,
    readonly offset = 0,
  ) {
    super(message);
  }
}

/** One reading for each document. `merge` gives `<<` its meaning. */
export function readYaml(text: string, options: { merge: boolean }): YamlReading[] {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const refusal = (error: unknown, offset = 0) =>
    error instanceof Problem
      ? { problem: error.message, line: lineAt(error.offset) }
      : { problem: `not valid YAML: ${messageOf(error)}`, line: lineAt(offset) };

  const composer = new Composer({ ...options, uniqueKeys: false, logLevel: "error" });
  const survey = new Survey();
  const readings: YamlReading[] = [];
  try {
    for (const document of composer.compose(tokensOf(text, lines))) {
      try {
        checkSyntax(document, text);
        survey.check(document);
        const value: unknown = document.toJS({ maxAliasCount: -1 });
        readings.push({ value, root: document.contents, lineAt });
      } catch (error) {
        readings.push(refusal(error, document.contents?.range[0]));
      }
    }
  } catch (error) {
    readings.push(refusal(error));
  }
  return readings;
}

function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document, and the scalar that is being read.
    if (parser.stack.length > MAX_NESTING + 2) throw new Problem(TOO_DEEP, parser.offset);
  }
  yield* parser.end();
}

/** Errors after the first are mostly its echoes. */
function checkSyntax({ errors: [error] }: Document.Parsed, text: string): void {
  if (!error) return;
  // Text that was pasted from a web page looks right, so the parser's words would not help.
  const cause = text.slice(...error.pos).includes("\u00A0")
    ? "there is a no-break space (U+00A0) where a plain one belongs"
    : error.message;
  throw new Problem(`not valid YAML: ${cause}`, error.pos[0]);
}

interface Extent {
  bytes: number;
  levels: number;
}

/** Measures the documents of one file as if their aliases were written out, without doing so. */
class Survey {
  /** An anchor has no extent until its value ends. */
  private readonly anchors = new Map<string, Partial<Extent>>();
  private marks = 0;
  private aliasedBytes = 0;

  check(document: Document.Parsed): void {
    this.anchors.clear();
    this.marks = 0;
    this.levelsOf(document.contents, 0);
  }

  private levelsOf(node: unknown, depth: number): number {
    if (isPair(node))
      return Math.max(this.levelsOf(node.key, depth), this.levelsOf(node.value, depth));
    if (!isNode(node)) return 0;
    if ((isAlias(node) || node.anchor) && ++this.marks > MAX_ALIASES)
      throw problemAt(node, `has more than ${MAX_ALIASES} anchors and aliases`);
    if (isAlias(node)) return this.follow(node, depth);

    const extent: Partial<Extent> = {};
    if (node.anchor) this.anchors.set(node.anchor, extent);
    const aliasedBefore = this.aliasedBytes;
    if (isMap(node)) checkKeys(node);
    let levels = 0;
    if (isCollection(node)) {
      if (depth >= MAX_NESTING) throw problemAt(node, TOO_DEEP);
      for (const item of node.items) levels = Math.max(levels, this.levelsOf(item, depth + 1));
      levels++;
    }
    const [start = 0, end = 0] = node.range ?? [];
    extent.bytes = end - start + this.aliasedBytes - aliasedBefore;
    return (extent.levels = levels);
  }

  private follow(alias: Alias, depth: number): number {
    const extent = this.anchors.get(alias.source);
    const invalid = (cause: string) =>
      problemAt(alias, `not valid YAML: the alias *${alias.source} ${cause}`);
    if (!extent) throw invalid("has no anchor before it in this document");
    if (extent.bytes === undefined || extent.levels === undefined)
      throw invalid("is inside the value that it stands for");
    if (depth + extent.levels > MAX_NESTING) throw problemAt(alias, TOO_DEEP);
    this.aliasedBytes += extent.bytes;
    if (this.aliasedBytes > MAX_ALIASED_BYTES)
      throw problemAt(alias, `has aliases that stand for over ${formatBytes(MAX_ALIASED_BYTES)}`);
    return extent.levels;
  }
}

function checkKeys({ items }: YAMLMap): void {
  const seen = new Set<unknown>();
  for (const { key } of items) {
    if (!isScalar(key)) continue;
    if (seen.has(key.value))
      throw problemAt(key, `not valid YAML: the key ${key.source} is given twice`);
    seen.add(key.value);
  }
}

function problemAt(node: Node, message: string): Problem {
  return new Problem(message, node.range?.[0]);
}
