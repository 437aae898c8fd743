import type { Command } from "commander";
import { complain } from "./output.ts";
import { paint, span } from "./text.ts";

/** Call it before declaring verbs, which copy it. Commander strips colour where none is wanted. */
export function configureHelp(program: Command): void {
  program.configureHelp({
    showGlobalOptions: true,
    // Commander's own floor leaves a terminal of 50 columns unwrapped.
    minWidthToWrap: 16,
    // A verb's own help has its arguments. Here they would leave no room for the description.
    subcommandTerm: (command) => command.name(),
    styleTitle: (title) => paint(span(title, "bold"), true),
    styleSubcommandTerm: (term) => paint(span(term, "cyan"), true),
    styleOptionTerm: (term) => paint(span(term, "cyan"), true),
  });
  program.configureOutput({ outputError: (message) => complain(message.trimEnd(), "red") });
}
