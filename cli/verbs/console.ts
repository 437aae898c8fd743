import { clearLine, createInterface, cursorTo } from "node:readline";
import { UsherError } from "../../model/errors.ts";
import { plainLines } from "../../model/text/words.ts";
import { connect } from "../connection/connect.ts";
import type { TargetOptions } from "../connection/connection.ts";
import { openLogs } from "../logs/open.ts";
import { type LogListener, LogReader } from "../logs/reader.ts";
import { canRedraw, complain, printUnwrapped, warn } from "../terminal/output.ts";
import { span } from "../terminal/text.ts";
import { consolesAt, runOn, showResult } from "./exec.ts";

const BACKLOG_MS = 60_000;
const HISTORY = 1_000;
/** What the game logs for each command that is typed here. */
const OWN_NOISE = /Thread RCON Client \S+ (started|shutting down)$/;

export async function openConsole(name: string, target: TargetOptions): Promise<void> {
  await consolesAt(name, await connect(target));
  const source = await openLogs(target);
  const terminal = process.stdin.isTTY && canRedraw();
  const prompt = terminal ? `${name}> ` : "";
  const { stdin: input, stdout: output } = process;
  const typed = createInterface({ input, output, terminal, prompt, historySize: HISTORY });
  const stop = new AbortController();
  typed.on("SIGINT", () => typed.close()).on("close", () => stop.abort());
  const abovePrompt = (show: () => void) => {
    if (terminal) {
      cursorTo(output, 0);
      clearLine(output, 0);
    }
    show();
    if (terminal && !stop.signal.aborted) typed.prompt(true);
  };

  const listener: LogListener = {
    line({ name: from, text }) {
      const label = span(from === name ? "" : `${from}  `, "dim");
      if (!OWN_NOISE.test(text)) abovePrompt(() => printUnwrapped([label, plainLines(text)]));
    },
    trouble: (message) => abovePrompt(() => warn(message)),
  };
  const reader = new LogReader(source, name, Date.now() - BACKLOG_MS, listener, stop.signal);
  const showLog = async () => {
    const runs = await reader.runs().catch(() => []);
    await reader.read(runs.filter(({ hasEnded }) => !hasEnded));
    await reader.follow(runs);
  };
  if (terminal) {
    abovePrompt(() => complain("Ctrl-D leaves the console, and stops nothing.", "dim"));
    void showLog();
  }

  for await (const line of typed) {
    abovePrompt(() => {});
    if (line.trim() === "") continue;
    try {
      const results = await runOn(name, line, await connect(target), (result) =>
        abovePrompt(() => showResult(result, name)),
      );
      if (!terminal && results.some(({ error }) => error)) process.exitCode = 1;
    } catch (error) {
      if (!terminal || !(error instanceof UsherError)) throw error;
      abovePrompt(() => complain(error.message, "red"));
    }
  }
  if (terminal) output.write("\n");
}
