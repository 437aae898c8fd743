import type { Command } from "commander";
import { targetOf } from "./options.ts";

export function declarePack(program: Command): void {
  program
    .command("pack")
    .description("make an archive of a folder, and print the lines that make it a template")
    .argument("<dir>", "what the template holds")
    .option("--out <dir>", "where the archive goes", ".")
    .action(async (folder: string, { out }: { out: string }) =>
      (await import("../verbs/pack.ts")).pack(folder, out),
    );
}

export function declareSave(program: Command): void {
  program
    .command("save")
    .description("copy files out of a pod that runs or has ended, or out of a world")
    .argument("<pod>", "a proxy, a server or a world, such as edge-kr5sj")
    .argument("[path...]", "files or folders, such as plugins/luckperms (default: all)")
    .requiredOption("--to <dir>", "where they go; nothing there is overwritten")
    .action(async (pod: string, paths: string[], { to }: { to: string }) =>
      (await import("../verbs/save.ts")).save(pod, paths, to, targetOf(program)),
    );
}
