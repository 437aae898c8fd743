// Sets single keys in server.properties and paper-global.yml, and leaves every other line as it is.
import * as properties from "dot-properties";
import * as yaml from "yaml";
import { isMapping } from "../../model/merge.ts";
import { CONFIG_PATHS } from "../../model/resources/supplies.ts";

export type Key = string[];

export interface Settings {
  entries(): [Key, unknown][];
  get(key: Key): unknown;
  /** Undefined removes the key. */
  set(key: Key, value: unknown): void;
  toBytes(): Buffer;
}

export const SETTINGS_FILES = ["server.properties", "paper-global.yml"] as const;

/** In paper-global.yml. */
export const SECRET_KEY = ["proxies", "velocity", "secret"];

export function isSettingsFile(path: string): boolean {
  return SETTINGS_FILES.some((name) => CONFIG_PATHS[name] === path);
}

export function parseSettings(path: string, content: Buffer = Buffer.alloc(0)): Settings {
  return path.endsWith(".properties") ? new Properties(content) : new Yaml(path, content);
}

/** The game reads both UTF-8 and Latin-1, so each byte stands for itself here, and none changes. */
class Properties implements Settings {
  private text: string;

  constructor(content: Buffer) {
    this.text = content.toString("latin1").replace(/^\xEF\xBB\xBF/, "");
  }

  entries(): [Key, unknown][] {
    return this.pairs().map((pair) => [[pair.key], this.written(pair)]);
  }

  get([name]: Key): unknown {
    const pair = this.pairs().findLast(({ key }) => key === name);
    return pair && this.written(pair);
  }

  set([name = ""]: Key, value: unknown): void {
    const line = typeof value === "string" ? `${escapedKey(name)}=${value}` : "";
    const found = this.pairs().filter(({ key }) => key === name);
    if (found.length === 0 && line) this.append(line);
    for (const { range: [start, , , end] = [] } of found.toReversed()) {
      const rest = this.text.slice(end);
      this.text = this.text.slice(0, start) + line + (line ? rest : rest.replace(/^\r?\n/, ""));
    }
  }

  toBytes(): Buffer {
    return Buffer.from(this.text, "latin1");
  }

  private append(line: string): void {
    const end = this.text.includes("\r\n") ? "\r\n" : "\n";
    if (/[^\n]$/.test(this.text)) this.text += end;
    // A backslash at the end of the last line would join this one to it.
    if (/\\\r?\n$/.test(this.text)) this.text += end;
    this.text += line + end;
  }

  private pairs(): properties.Pair[] {
    return properties
      .parseLines(this.text, true)
      .filter((line) => line.type === "PAIR") as properties.Pair[];
  }

  /** With its escapes. */
  private written({ range }: properties.Pair): string {
    return this.text.slice(range?.[2], range?.[3]);
  }
}

function escapedKey(name: string): string {
  return name.replace(/[\\ :=#!]/g, "\\$&");
}

class Yaml implements Settings {
  private readonly document: yaml.Document;

  constructor(path: string, content: Buffer) {
    this.document = yaml.parseDocument(content.toString().replaceAll("\r\n", "\n"), {
      uniqueKeys: false,
    });
    const [problem] = this.document.errors;
    if (problem) throw new Error(`${path} cannot be read: ${problem.message.split("\n")[0]}`);
    if (!yaml.isMap(this.document.contents)) this.document.contents = this.document.createNode({});
    // Of a key that stands twice Paper reads the last, so that is the one to set.
    yaml.visit(this.document, {
      Map(_, map) {
        map.items = [...new Map(map.items.map((pair) => [String(pair.key), pair])).values()];
      },
    });
  }

  entries(): [Key, unknown][] {
    const leaves = (value: unknown, key: Key): [Key, unknown][] =>
      isMapping(value)
        ? Object.entries(value).flatMap(([name, inner]) => leaves(inner, [...key, name]))
        : [[key, value]];
    return leaves(this.document.toJS(), []);
  }

  get(key: Key): unknown {
    const found = this.document.getIn(key);
    return yaml.isNode(found) ? found.toJS(this.document) : found;
  }

  set(key: Key, value: unknown): void {
    const { document } = this;
    if (value === undefined) {
      if (document.hasIn(key)) document.deleteIn(key);
      return;
    }
    for (let depth = 1; depth < key.length; depth++) {
      const parent = key.slice(0, depth);
      if (!yaml.isMap(document.getIn(parent))) document.setIn(parent, document.createNode({}));
    }
    const node = document.createNode(value);
    // Quoted, so that a secret of digits is still text once it replaces the placeholder.
    if (yaml.isScalar(node) && typeof value === "string") node.type = "QUOTE_SINGLE";
    document.setIn(key, node);
  }

  toBytes(): Buffer {
    return Buffer.from(this.document.toString({ lineWidth: 0 }));
  }
}
