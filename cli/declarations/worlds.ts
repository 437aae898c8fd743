import type { Command } from "commander";
import type { WakeOptions } from "../verbs/wake.ts";
import { addOnByDefault, durationMs, execute, targetOf } from "./options.ts";

export function declareWorlds(program: Command): void {
  addOnByDefault(program.command("wake"), "--wait", "do not wait until it is Ready")
    .description("start a sleeping world, or call off its stop")
    .argument("<world>", "a server with storage, or its group")
    .option("--timeout <duration>", "fail after this long, such as 90s or 5m", durationMs)
    .action(async (name: string, options: WakeOptions) =>
      (await import("../verbs/wake.ts")).wake(name, options, targetOf(program)),
    );

  program
    .command("stop")
    .description("put a world to sleep; its players get 30 s of notice")
    .argument("<world>", "a server with storage")
    .action((name: string) => execute(program, { verb: "stop", name }));
}
