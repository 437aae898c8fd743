import type { Command } from "commander";
import type { MaintainOptions } from "../verbs/maintain.ts";
import type { UpOptions } from "../verbs/up.ts";
import { manifestOption, targetOf, wholeNumber, yesOption } from "./options.ts";

export function declareMachine(program: Command): void {
  program
    .command("demo")
    .description("start a network, join practice players, roll it, and report what they saw")
    .option("--players <count>", "how many join", wholeNumber(2, 200), 50)
    .action(async (options: { players: number }) =>
      (await import("../verbs/demo.ts")).demo(options),
    );

  program
    .command("up")
    .description("run a network on this machine until stopped")
    .addOption(manifestOption())
    .option(
      "--port <port>",
      "where players join; 0 takes a free one (default: expose.port, or 25565)",
      wholeNumber(0, 65_535),
    )
    .option("--bind <address>", "the address that players join on", "127.0.0.1")
    .option(
      "--practice",
      "download nothing; a pod that has no jar runs as the practice proxy or server",
    )
    .action(async (options: UpOptions) =>
      (await import("../verbs/up.ts")).up({ ...options, ...targetOf(program) }),
    );

  program
    .command("maintain")
    .description("stop a world, run a command in its directory, and let it start again")
    .argument("<world>", "a server with storage, such as survival-0")
    .argument("[command...]", "after --, such as: -- tar -czf ~/survival.tar.gz .")
    .option(
      "--unlock",
      "let a world start again after a failed command; with a command, if that succeeds",
    )
    .option("--start-anyway", "let the world start even if this command fails, as for a backup")
    .addOption(yesOption())
    .action(async (world: string, command: string[], options: MaintainOptions) =>
      (await import("../verbs/maintain.ts")).maintain(world, command, {
        ...options,
        ...targetOf(program),
      }),
    );
}
