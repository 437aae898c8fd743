import { type Command, InvalidArgumentError } from "commander";
import type { AllocateOptions } from "../verbs/allocate.ts";
import { execute, outputOption, targetOf, wholeNumber } from "./options.ts";

const LONGEST_CLAIM_SECONDS = 2 ** 31 - 1;

export function declareAllocation(program: Command): void {
  program
    .command("allocate")
    .description("claim a server for a match, and send its players there")
    .argument("<group...>", "server groups, in order of preference")
    .option("--player <player>", "a name or a UUID to send there; repeat it for a party", another)
    .option("--selector <key=value>", "take only a server with this label", anotherLabel)
    .option("--label <key=value>", "a label for the server, which it can read", anotherLabel)
    .option("--key <key>", "which member of an OnDemand group")
    .option("--name <name>", "of the allocation; a repeat with it gets the same server")
    .option(
      "--claim-timeout <seconds>",
      "end it if nobody joins for this long; 0 is never (default: 60)",
      wholeNumber(0, LONGEST_CLAIM_SECONDS),
    )
    .addOption(outputOption())
    .action(async (groups: string[], options: AllocateOptions) =>
      (await import("../verbs/allocate.ts")).allocate(groups, options, targetOf(program)),
    );

  program
    .command("release")
    .description("end a server's allocation, and return it to its group's pool")
    .argument("<server>")
    .action((name: string) => execute(program, { verb: "release", name }));
}

function another(word: string, earlier: string[] = []): string[] {
  return [...earlier, word];
}

function anotherLabel(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value = ""] = /^([^=!]+)=([^=,]*)$/.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError("It must be like map=desert. Repeat it for more.");
  return { ...earlier, [key]: value };
}
