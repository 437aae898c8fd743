import { Argument, type Command } from "commander";
import { type Listing, LISTINGS } from "../listings.ts";
import { outputOption, type OutputOptions, targetOf } from "./options.ts";

export function declareInspection(program: Command): void {
  program
    .command("get")
    .description("list what a network holds")
    .addArgument(new Argument("<what>").choices(LISTINGS))
    .addOption(outputOption())
    .action(async (listing: Listing, options: OutputOptions) =>
      (await import("../verbs/get.ts")).get(listing, { ...options, ...targetOf(program) }),
    );

  program
    .command("why")
    .description("say who or what holds up a group's roll, and until when")
    .argument("<group>")
    .addOption(outputOption())
    .action(async (group: string, options: OutputOptions) =>
      (await import("../verbs/why.ts")).why(group, { ...options, ...targetOf(program) }),
    );
}
