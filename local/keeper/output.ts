// Puts a date before each line that a program prints, and remembers its last words.
import type { Readable } from "node:stream";
import { dated } from "../state/logs.ts";

const REMEMBERED_LENGTH = 8_000;
/** A line that never ends must not fill the memory. */
const LONGEST_LINE = 64 * 1024;

export class Output {
  private tail = "";
  private readonly flushes: (() => void)[] = [];

  constructor(private readonly write: (text: string) => void) {}

  /** Resolves when the stream has closed. */
  take(stream: Readable): Promise<unknown> {
    let unended = "";
    const flush = () => {
      if (unended) this.log([unended]);
      unended = "";
    };
    this.flushes.push(flush);
    stream.setEncoding("utf8").on("data", (text: string) => {
      const lines = (unended + text).split("\n");
      unended = lines.pop() ?? "";
      this.log(lines);
      if (unended.length > LONGEST_LINE) flush();
    });
    return new Promise((resolve) => stream.on("close", resolve));
  }

  /** Returns the line that most likely says why the program ended. */
  finish(): string | undefined {
    for (const flush of this.flushes) flush();
    return lastWordsIn(this.tail);
  }

  private log(lines: string[]): void {
    if (lines.length === 0) return;
    this.tail = `${this.tail}${lines.join("\n")}\n`.slice(-REMEMBERED_LENGTH);
    this.write(dated(lines));
  }
}

export function lastWordsIn(text: string): string | undefined {
  const lines = text.split("\n");
  const line =
    lines.findLast((candidate) => /^\S.*(error|exception)/i.test(candidate)) ??
    lines.findLast((candidate) => /^\S/.test(candidate));
  return line?.trim().slice(0, 200);
}
