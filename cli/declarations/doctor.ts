import type { Command } from "commander";
import { manifestOption, outputOption, type OutputOptions, targetOf } from "./options.ts";

export function declareDoctor(program: Command): void {
  program
    .command("doctor")
    .description("find mistakes in the set-up, and say how to mend each")
    .addOption(manifestOption())
    .addOption(outputOption())
    .action(async (options: OutputOptions & { file?: string[] }) =>
      (await import("../verbs/doctor.ts")).doctor({ ...options, ...targetOf(program) }),
    );
}
