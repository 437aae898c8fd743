// Text as editors and shells save it.
import { isUtf8 } from "node:buffer";

/** Windows PowerShell saves UTF-16. Throws on bytes that would not come through unchanged. */
export function decodeText(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== "utf-8") throw new Error("is damaged UTF-16 text; save it as UTF-8");
    const lines = bytes.toString("latin1").split("\n");
    const line = lines.findIndex((each) => !isUtf8(Buffer.from(each, "latin1"))) + 1;
    throw new Error(`is not UTF-8 or UTF-16 text, at line ${line}; save it as UTF-8`);
  }
  if (text.includes("\0")) throw new Error("is not UTF-8 or UTF-16 text; save it as UTF-8");
  return text;
}

/** Files that were joined have a byte order mark at the start of each. No line changes its number. */
export function plainLines(text: string): string {
  return text.replaceAll(/\r\n?/g, "\n").replaceAll(/(^|\n)\uFEFF+/g, "$1");
}

/** With no mark, UTF-16 shows in the zero half of a first character that is ASCII. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}
