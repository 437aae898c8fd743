// `${CFG_*}`, as the stock images replace it.
import { MAX_PLACEHOLDER_FILE_BYTES } from "../../model/limits.ts";

const TEXT_FILE = /\.(ya?ml|txt|cfg|conf|properties|h?json|to?ml)$/;

export function mayHavePlaceholders(path: string, bytes: number): boolean {
  return TEXT_FILE.test(path) && bytes <= MAX_PLACEHOLDER_FILE_BYTES;
}

export function hasPlaceholders(path: string, content: Buffer): boolean {
  return mayHavePlaceholders(path, content.length) && content.includes("${CFG_");
}

/** Byte for byte, so that the rest of the file stays in whatever encoding it has. */
export function replacePlaceholders(content: Buffer, env: Record<string, string>): Buffer {
  const replaced = content
    .toString("latin1")
    .replace(/\$\{(CFG_\w+)\}/g, (whole, key: string) =>
      Buffer.from(env[key] ?? whole).toString("latin1"),
    );
  return Buffer.from(replaced, "latin1");
}
