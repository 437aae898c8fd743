// Reads YAML within limits. Left to itself, the parser recurses until the process dies, lets an
// alias hold itself, compares each key of a mapping with every other, and takes 400 times the
// memory of a text that is all punctuation.
import {
  type Alias,
  type CollectionTag,
  Composer,
  CST,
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
import {
  formatBytes,
  MAX_ALIASED_BYTES,
  MAX_ALIASES,
  MAX_NESTING,
  MAX_YAML_TOKENS,
} from "../limits.ts";

export const TOO_DEEP = `is nested more than ${MAX_NESTING} levels deep`;

export function tooManyTokens(what: string): string {
  return `makes ${what} longer than ${MAX_YAML_TOKENS.toLocaleString("en")} YAML tokens (words, signs, spaces and line ends); apply it in parts`;
}

const QUOTED_PER_TOKEN = 24;
/** What the lexer adds for the parser's sake. */
const UNWRITTEN = new Set([CST.DOCUMENT, CST.FLOW_END, CST.SCALAR]);

/** No resource has one, and the parser's own compares each of its keys with every other. */
const NO_ORDERED_MAP: CollectionTag = {
  tag: "tag:yaml.org,2002:omap",
  collection: "seq",
  resolve(list, onError) {
    onError("!!omap is not supported; write a plain mapping");
    return list;
  },
};

/** What has been read so far. The files of one command share it. */
export class YamlUsage {
  tokens = 0;
  aliasedBytes = 0;

  get isOverLimit(): boolean {
    return this.tokens > MAX_YAML_TOKENS || this.aliasedBytes > MAX_ALIASED_BYTES;
  }
}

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

/** One reading for each document that is not empty. `merge` gives `<<` its meaning. */
export function readYaml(
  text: string,
  { merge, usage = new YamlUsage() }: { merge: boolean; usage?: YamlUsage },
): YamlReading[] {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const refusal = (error: unknown, offset = 0) =>
    error instanceof Problem
      ? { problem: error.message, line: lineAt(error.offset) }
      : { problem: `not valid YAML: ${messageOf(error)}`, line: lineAt(offset) };

  const composer = new Composer({
    merge,
    uniqueKeys: false,
    logLevel: "error",
    customTags: (tags) => [NO_ORDERED_MAP, ...tags],
  });
  const survey = new Survey(usage);
  const readings: YamlReading[] = [];
  // The parser makes an Error of every flaw, and each would hold a stack that nobody reads.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    for (const document of composer.compose(tokensOf(text, lines, usage))) {
      try {
        checkSyntax(document, text);
        survey.check(document);
        const value: unknown = document.toJS({ maxAliasCount: -1 });
        if (value !== null) readings.push({ value, root: document.contents, lineAt });
      } catch (error) {
        readings.push(refusal(error, document.contents?.range[0]));
        if (usage.isOverLimit) break;
      }
    }
  } catch (error) {
    readings.push(refusal(error));
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
  return readings;
}

function* tokensOf(text: string, lines: LineCounter, usage: YamlUsage): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  for (const lexeme of new Lexer().lex(text)) {
    usage.tokens += tokensIn(lexeme);
    if (usage.tokens > MAX_YAML_TOKENS)
      throw new Problem(tooManyTokens("the manifest"), parser.offset);
    yield* parser.next(lexeme);
    // The stack also holds the document, and the scalar that is being read.
    if (parser.stack.length > MAX_NESTING + 2) throw new Problem(TOO_DEEP, parser.offset);
  }
  yield* parser.end();
}

export function countTokens(text: string): number {
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text)) tokens += tokensIn(lexeme);
  return tokens;
}

/** The parser keeps a piece for each line of a text, and for each character in double quotes. */
function tokensIn(lexeme: string): number {
  if (lexeme.length === 1) return UNWRITTEN.has(lexeme) ? 0 : 1;
  const isQuoted = lexeme.startsWith('"');
  const breaks = isQuoted ? /\\[^]|\n/g : /\n/g;
  let tokens = isQuoted ? Math.ceil(lexeme.length / QUOTED_PER_TOKEN) : 1;
  while (breaks.test(lexeme)) tokens++;
  return tokens;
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

  constructor(private readonly usage: YamlUsage) {}

  check(document: Document.Parsed): void {
    this.anchors.clear();
    this.marks = 0;
    this.levelsOf(document.contents, 0);
  }

  private levelsOf(node: unknown, depth: number): number {
    if (isPair(node)) {
      const { key, value } = node;
      // `<<` copies a mapping that is written in place, as it does one that an alias names.
      if (isScalar(key) && typeof key.value === "symbol" && isCollection(value))
        this.copy(value, lengthOf(value));
      return Math.max(this.levelsOf(key, depth), this.levelsOf(value, depth));
    }
    if (!isNode(node)) return 0;
    if ((isAlias(node) || node.anchor) && ++this.marks > MAX_ALIASES)
      throw problemAt(node, `has more than ${MAX_ALIASES} anchors and aliases`);
    if (isAlias(node)) return this.follow(node, depth);

    const extent: Partial<Extent> = {};
    if (node.anchor) this.anchors.set(node.anchor, extent);
    const aliasedBefore = this.usage.aliasedBytes;
    if (isMap(node)) checkKeys(node);
    let levels = 0;
    if (isCollection(node)) {
      if (depth >= MAX_NESTING) throw problemAt(node, TOO_DEEP);
      for (const item of node.items) levels = Math.max(levels, this.levelsOf(item, depth + 1));
      levels++;
    }
    extent.bytes = lengthOf(node) + this.usage.aliasedBytes - aliasedBefore;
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
    this.copy(alias, extent.bytes);
    return extent.levels;
  }

  private copy(node: Node, bytes: number): void {
    this.usage.aliasedBytes += bytes;
    if (this.usage.aliasedBytes > MAX_ALIASED_BYTES)
      throw problemAt(node, `has aliases that stand for over ${formatBytes(MAX_ALIASED_BYTES)}`);
  }
}

function lengthOf({ range }: Node): number {
  return range ? range[1] - range[0] : 0;
}

function checkKeys({ items }: YAMLMap): void {
  const seen = new Set<unknown>();
  for (const { key } of items) {
    // The parser would write it out as text, once for each key that it is nested in.
    if (isCollection(key)) throw problemAt(key, "has a list or a mapping where a key belongs");
    if (!isScalar(key)) continue;
    if (seen.has(key.value))
      throw problemAt(key, `not valid YAML: the key ${key.source} is given twice`);
    seen.add(key.value);
  }
}

function problemAt(node: Node, message: string): Problem {
  return new Problem(message, node.range?.[0]);
}
