import type { Command } from "commander";
import { execute, targetOf } from "./options.ts";

export function declareAccess(program: Command): void {
  program
    .command("secret")
    .description("manage the forwarding secret")
    .command("rotate")
    .description("move the whole network to a new forwarding secret")
    .action(() => execute(program, { verb: "rotateSecret" }));

  program
    .command("token")
    .description("print a token for the HTTP API, read-only by default")
    .option("--write", "one that can also run commands")
    .action(async ({ write }: { write?: boolean }) => {
      const { token } = await import("../verbs/token.ts");
      await token(write ? "write" : "read", targetOf(program));
    });
}
