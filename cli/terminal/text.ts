// Styled text for a terminal. Escape codes are added only here, after the text has been made safe.
import { styleText } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

export type Style = Extract<Parameters<typeof styleText>[0], string>;

export interface Span {
  text: Text;
  style: Style | undefined;
}

export type Text = string | Span | Text[];

export interface Screen {
  /** Infinity for a pipe or a file, whose lines stay whole. */
  columns: number;
  colour: boolean;
}

export function span(text: Text, style: Style | undefined): Span {
  return { text, style };
}

const UNSAFE = /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Names and messages come from players and manifests, and must not be able to drive a terminal. */
function plain(text: string): string {
  return text.replace(UNSAFE, "\uFFFD");
}

/** JSON escapes only the controls below a space, and a terminal obeys others too. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value ?? null, undefined, indent).replace(
    UNSAFE,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function paint(text: Text, colour: boolean): string {
  if (typeof text === "string") return plain(text);
  if (Array.isArray(text)) return text.map((part) => paint(part, colour)).join("");
  const inner = paint(text.text, colour);
  if (!colour || !text.style || !inner) return inner;
  return styleText(text.style, inner, { validateStream: false });
}

export function widthOf(text: Text): number {
  const bare = paint(text, false);
  // Measuring by grapheme takes seconds on a large network, nearly all of it ASCII and box drawing.
  return /^[ -~\u2500-\u259f]*$/.test(bare) ? bare.length : stringWidth(bare);
}

export function widest(texts: Text[]): number {
  return texts.reduce((most: number, text) => Math.max(most, widthOf(text)), 0);
}

export function padEnd(text: Text, width: number): Text {
  return [text, " ".repeat(Math.max(0, width - widthOf(text)))];
}

export function padStart(text: Text, width: number): Text {
  return [" ".repeat(Math.max(0, width - widthOf(text))), text];
}

/** Leaves out the parts that are missing or empty. */
export function separated(parts: (Text | false | undefined)[], separator: Text): Text {
  return parts
    .filter((part): part is Text => part !== false && part !== undefined && widthOf(part) > 0)
    .map((part, index) => (index === 0 ? part : [separator, part]));
}

export interface Margin {
  /** Starts the first line, such as a bullet. */
  first: Text;
  /** Starts the others, and is as wide. Unset: spaces. */
  rest?: Text;
}

/** Painted lines. A word that is too long stays whole, so that a path or a token can be copied. */
export function wrap(text: Text, screen: Screen, margin: Margin = { first: "" }): string[] {
  const { first, rest = " ".repeat(widthOf(first)) } = margin;
  const room = Math.max(1, screen.columns - widthOf(first));
  return paint(text, screen.colour)
    .split("\n")
    .flatMap((line) => fold(line, room))
    .map((line, index) => paint(index === 0 ? first : rest, screen.colour) + line);
}

/** An indented line keeps its indent where it goes on. */
function fold(line: string, room: number): string[] {
  if (room === Infinity || stringWidth(line) <= room) return [line];
  const indent = " ".repeat(Math.max(0, line.search(/\S/)));
  return wrapAnsi(line, Math.max(1, room - indent.length))
    .split("\n")
    .map((piece) => indent + piece);
}
