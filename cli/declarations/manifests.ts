import type { Command } from "commander";
import {
  addOnByDefault,
  manifestOption,
  outputOption,
  type OutputOptions,
  targetOf,
} from "./options.ts";

export function declareManifests(program: Command): void {
  program
    .command("validate")
    .description("check a manifest, with no network running")
    .addOption(manifestOption().makeOptionMandatory())
    .action(async (options: { file: string[] }) =>
      (await import("../verbs/validate.ts")).validate(options),
    );

  program
    .command("plan")
    .description("say what a manifest would roll, why, and what becomes of the players")
    .addOption(manifestOption().makeOptionMandatory())
    .addOption(outputOption())
    .action(async (options: OutputOptions & { file: string[] }) =>
      (await import("../verbs/plan.ts")).plan({ ...options, ...targetOf(program) }),
    );

  program
    .command("apply")
    .description("create or change resources")
    .addOption(manifestOption().makeOptionMandatory())
    .action(async (options: { file: string[] }) =>
      (await import("../verbs/apply.ts")).apply({ ...options, ...targetOf(program) }),
    );

  addOnByDefault(program.command("delete"), "--wait", "do not wait until they are gone")
    .description("delete resources, and wait for their players to leave")
    .argument("[what...]", "KIND NAME... or KIND/NAME..., such as servergroup/arena")
    .addOption(manifestOption())
    .option("--ignore-not-found", "succeed although one does not exist")
    .action(async (words: string[], options: { wait: boolean }) =>
      (await import("../verbs/delete.ts")).deleteResources(words, {
        ...options,
        ...targetOf(program),
      }),
    );
}
