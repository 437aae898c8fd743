import { type Command, Option } from "commander";
import type { LogsOptions } from "../verbs/logs.ts";
import { durationMs, type OutputOptions, outputOption, targetOf } from "./options.ts";

const TARGET = "a server, a proxy or a group";

export function declareConsoles(program: Command): void {
  program
    .command("exec")
    .description("run a console command, as in: usher exec hub -- op Steve")
    .argument("<target>", TARGET)
    .argument("<command...>", "one line, after --")
    .addOption(outputOption())
    .action(async (name: string, words: string[], options: OutputOptions) =>
      (await import("../verbs/exec.ts")).exec(name, words.join(" "), options, targetOf(program)),
    );

  program
    .command("console")
    .description("type commands at a console, beside its live log")
    .argument("<target>", TARGET)
    .action(async (name: string) =>
      (await import("../verbs/console.ts")).openConsole(name, targetOf(program)),
    );

  program
    .command("logs")
    .description("print the log of a server, a proxy or a whole group")
    .argument("<target>", TARGET)
    .option("-f, --follow", "go on printing, through restarts and rolls")
    .option("--since <duration>", "only lines newer than this, such as 90s or 1h", durationMs)
    .addOption(new Option("-p, --previous", "of the last pod that has ended").conflicts("follow"))
    .option("--timestamps", "begin each line with its time")
    .action(async (name: string, options: LogsOptions) =>
      (await import("../verbs/logs.ts")).logs(name, options, targetOf(program)),
    );
}
