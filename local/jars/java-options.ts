// Java's command line, from the variables that the stock images take.
import type { Variables } from "../../model/resources/variables.ts";

export const HEAP_SIZE = /^\d+[kmg]?$/i;

/** A later option wins, so the admin's own come after the heap's size. */
export function javaOptionsIn(env: Variables): string[] {
  const heap = (option: string, ...sizes: (string | undefined)[]) => {
    const size = sizes.map((each = "") => each.trim()).find((each) => HEAP_SIZE.test(each));
    return size ? [option + size] : [];
  };
  return [
    ...wordsOf(env["JVM_XX_OPTS"]),
    ...heap("-Xms", env["INIT_MEMORY"]),
    ...heap("-Xmx", env["MAX_MEMORY"], env["MEMORY"]),
    ...wordsOf(env["JVM_OPTS"]),
    // `name:value`, or `name=value`.
    ...wordsOf(env["JVM_DD_OPTS"]).map((word) => `-D${word.replace(/^([^:=]*):/, "$1=")}`),
  ];
}

export function wordsOf(text = ""): string[] {
  return text.split(/\s+/).filter(Boolean);
}
