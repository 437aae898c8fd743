import { type Codec, parseJson, property, ProtocolError, string } from "./fields.ts";
import { readNbt, writeNbt } from "./nbt.ts";

/** A text component, without its colours and events. */
export type Text = {
  text?: string;
  translate?: string;
  with?: Text[];
  /** Shown by a client that does not know the key. */
  fallback?: string;
  extra?: Text[];
};

const MAX_DEPTH = 64;
const MAX_PLAIN_LENGTH = 32_767;
const json = string(262_144);

/** The form used until login ends. */
export const jsonText: Codec<Text> = {
  read: (reader) => toText(parseJson(json.read(reader)), 0),
  write: (text) => json.write(JSON.stringify(text)),
};

/** The form used after login. */
export const nbtText: Codec<Text> = {
  read: (reader) => toText(readNbt(reader), 0),
  write: writeNbt,
};

/** What a client with no translations would show. */
export function plainText(text: Text): string {
  const own =
    text.translate === undefined
      ? (text.text ?? "")
      : format(text.fallback ?? text.translate, (text.with ?? []).map(plainText));
  return (own + (text.extra ?? []).map(plainText).join("")).slice(0, MAX_PLAIN_LENGTH);
}

function format(pattern: string, values: string[]): string {
  let next = 0;
  // A pattern can repeat an argument that does the same, which doubles the text at each level.
  let room = MAX_PLAIN_LENGTH;
  return pattern.replace(/%%|%(?:(\d+)\$)?s/g, (match, position: string | undefined) => {
    if (match === "%%") return "%";
    const value = (values[position ? Number(position) - 1 : next++] ?? "").slice(0, room);
    room -= value.length;
    return value;
  });
}

function toText(value: unknown, depth: number): Text {
  if (depth > MAX_DEPTH) throw new ProtocolError("a text component is nested too deeply");
  if (isScalar(value)) return { text: String(value) };
  const children = (items: unknown[]) => items.map((item) => toText(item, depth + 1));
  if (Array.isArray(value)) return { text: "", extra: children(value) };

  // An NBT list holds one type, so a mixed one wraps its plain values under an empty name.
  const wrapped = property(value, "");
  if (wrapped !== undefined) return toText(wrapped, depth + 1);

  const text: Text = {};
  for (const name of ["text", "translate", "fallback"] as const) {
    const field = property(value, name);
    if (isScalar(field)) text[name] = String(field);
  }
  for (const name of ["with", "extra"] as const) {
    const field = property(value, name);
    if (Array.isArray(field)) text[name] = children(field);
  }
  // A client refuses a component with no content, should this one be sent on.
  if (text.translate === undefined) text.text ??= "";
  return text;
}

function isScalar(value: unknown): value is string | number | bigint | boolean {
  return ["string", "number", "bigint", "boolean"].includes(typeof value);
}
