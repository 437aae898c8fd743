import type { Command } from "commander";
import { manifestOption, targetOf } from "./options.ts";

export function declareManifests(program: Command): void {
  program
    .command("validate")
    .description("check a manifest, with no network running")
    .addOption(manifestOption().makeOptionMandatory())
    .action(async (options: { file: string[] }) =>
      (await import("../verbs/validate.ts")).validate(options),
    );

  program
    .command("apply")
    .description("create or change resources")
    .addOption(manifestOption().makeOptionMandatory())
    .action(async (options: { file: string[] }) =>
      (await import("../verbs/apply.ts")).apply({ ...options, ...targetOf(program) }),
    );
}
