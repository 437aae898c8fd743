import { systemCodeOf, UsherError } from "../../model/errors.ts";
import { plainLines } from "../../model/text/words.ts";
import type { TargetOptions } from "../connection/connection.ts";
import { openLogs } from "../logs/open.ts";
import { type LogListener, LogReader } from "../logs/reader.ts";
import { printUnwrapped, warn } from "../terminal/output.ts";
import { span } from "../terminal/text.ts";

export interface LogsOptions {
  follow?: boolean;
  /** In milliseconds. */
  since?: number;
  previous?: boolean;
  timestamps?: boolean;
}

export async function logs(
  name: string,
  options: LogsOptions,
  target: TargetOptions,
): Promise<void> {
  const { follow, since, previous, timestamps } = options;
  const stop = new AbortController();
  process.stdout.on("error", (error) => systemCodeOf(error) === "EPIPE" && stop.abort());
  const listener: LogListener = {
    line: (line) =>
      printUnwrapped([
        span(line.name === name ? "" : `${line.name}  `, "dim"),
        timestamps ? `${new Date(line.atMs).toISOString()} ` : "",
        plainLines(line.text),
      ]),
    trouble(message) {
      warn(message);
      process.exitCode = 1;
    },
  };
  const sinceMs = since === undefined ? 0 : Date.now() - since;
  const reader = new LogReader(await openLogs(target), name, sinceMs, listener, stop.signal);
  const runs = await reader.runs();
  const running = runs.filter(({ hasEnded }) => !hasEnded);
  const last = runs.filter(({ hasEnded }) => hasEnded).slice(-1);
  if (previous && last.length === 0)
    throw new UsherError("NotFound", `no log is kept of an earlier pod of ${name}`);
  if (runs.length === 0) warn(`${name} has no pod that has started`);
  await reader.read(previous || running.length === 0 ? last : running);
  if (follow) await reader.follow(runs);
}
