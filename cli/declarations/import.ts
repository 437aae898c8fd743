import type { Command } from "commander";
import type { ImportOptions } from "../verbs/import.ts";
import { targetOf } from "./options.ts";

export function declareImport(program: Command): void {
  program
    .command("import")
    .description("copy an existing Velocity network into a folder that usher up runs")
    .argument("<proxy-dir>", "the folder that holds velocity.toml")
    .argument("<server-dir...>", "the folders that hold server.properties")
    .requiredOption("--out <dir>", "a new or empty folder, for network.yaml and the copies")
    .option(
      "--ephemeral <name>",
      "make a template of this server, so that it starts clean each time; may be repeated",
      (name: string, earlier: string[] | undefined) => [...(earlier ?? []), name],
    )
    .option("--while-running", "copy a network that is running, as a trial")
    .action(async (proxyDir: string, serverDirs: string[], options: ImportOptions) =>
      (await import("../verbs/import.ts")).importNetwork(proxyDir, serverDirs, {
        ...options,
        ...targetOf(program),
      }),
    );
}
