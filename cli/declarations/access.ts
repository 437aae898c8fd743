import type { Command } from "commander";
import { execute } from "./options.ts";

export function declareAccess(program: Command): void {
  program
    .command("secret")
    .description("manage the forwarding secret")
    .command("rotate")
    .description("move the whole network to a new forwarding secret")
    .action(() => execute(program, { verb: "rotateSecret" }));
}
