#!/usr/bin/env node
// The init container. It lays out the two folders that the stock images copy from.
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { messageOf } from "../../model/errors.ts";
import {
  AGENT_JAR,
  CONFIG_PATHS,
  parseSupplies,
  SUPPLIES_KEY,
} from "../../model/resources/supplies.ts";
import { findAgentJar } from "../jars/agent-jar.ts";
import { installPlugins } from "./plugins.ts";

interface Options {
  rendered: string;
  files: string;
  config: string;
  plugins: string;
  agent?: boolean;
}

async function layOut({ rendered, files, config, plugins, agent }: Options): Promise<void> {
  const supplies = parseSupplies(await readFile(join(rendered, SUPPLIES_KEY), "utf8"));
  for (const [key, path] of Object.entries(CONFIG_PATHS)) {
    if (existsSync(join(rendered, key))) await copy(join(rendered, key), join(config, path));
  }
  for (const { path } of supplies.files) await copy(join(files, path), join(config, path));
  await installPlugins(supplies.plugins, plugins);
  if (!agent) return;
  const jar = findAgentJar();
  if (!jar) throw new Error("this image holds no agent jar");
  await copy(jar, join(plugins, AGENT_JAR));
}

/** Copies the content and not the mode: the programs rewrite their config, and a volume's is read-only. */
async function copy(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  await writeFile(to, await readFile(from));
}

await new Command("usher-init")
  .requiredOption("--rendered <dir>", "the pod's ConfigMap")
  .requiredOption("--files <dir>", "the group's files, each at its path")
  .requiredOption("--config <dir>", "where config and files go")
  .requiredOption("--plugins <dir>", "where plugins go")
  .option("--agent", "add the Velocity plugin")
  .action(layOut)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  });
