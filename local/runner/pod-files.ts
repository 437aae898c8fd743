// Lays out a pod's working directory as its image's start script would, but for an address of its own.
import { copyFile, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as toml from "smol-toml";
import { type Address, formatAddress } from "../../model/address.ts";
import { merge } from "../../model/merge.ts";
import { AGENT_JAR, CONFIG_PATHS, type ConfigFile } from "../../model/resources/supplies.ts";
import type { Environment } from "./pod-env.ts";
import { TOKEN_FILE } from "./pod-process.ts";

/** The images replace placeholders only in files of these types. */
const TEXT_FILE = /\.(ya?ml|txt|cfg|conf|properties|h?json|to?ml)$/;

export interface Layout {
  directory: string;
  /** The rendered config, by file name. */
  config: Record<string, string>;
  env: Environment;
  address: Address;
}

export async function layOutProxy(
  layout: Layout,
  agentJar: string | undefined,
  proxyProtocol: boolean,
): Promise<void> {
  const own = {
    bind: formatAddress(layout.address),
    advanced: proxyProtocol ? { "haproxy-protocol": true } : {},
  };
  const settings = merge(toml.parse(configFile(layout, "velocity.toml")), own);
  await write(layout, "velocity.toml", toml.stringify(settings));
  await write(layout, "plugins/bStats/config.txt", "enabled=false\n");
  if (agentJar) await copyFile(agentJar, join(layout.directory, "plugins", AGENT_JAR));
}

export async function layOutServer(layout: Layout): Promise<void> {
  const { host, port } = layout.address;
  const rendered = configFile(layout, "server.properties").replace(/^server-(ip|port)=.*\n/gm, "");
  await write(layout, "server.properties", `${rendered}server-ip=${host}\nserver-port=${port}\n`);
  await write(layout, CONFIG_PATHS["paper-global.yml"], configFile(layout, "paper-global.yml"));
  await write(layout, "eula.txt", `eula=${layout.env["EULA"]?.toLowerCase() === "true"}\n`);
}

/** One of a group's `files`. */
export async function layOutFile(layout: Layout, path: string, content: Buffer): Promise<void> {
  const hasPlaceholders = TEXT_FILE.test(path) && content.includes("${CFG_");
  await write(
    layout,
    path,
    hasPlaceholders ? interpolate(content.toString(), layout.env) : content,
  );
}

/** Its mark goes last, so that what a kill leaves of it is still known to be a pod's. */
export async function removePodDir(podDir: string): Promise<void> {
  const all = { recursive: true, force: true };
  for (const name of await readdir(podDir).catch(() => []))
    if (name !== TOKEN_FILE) await rm(join(podDir, name), all);
  await rm(podDir, all);
}

function configFile({ config, env }: Layout, name: ConfigFile): string {
  return interpolate(config[name] ?? "", env);
}

function interpolate(text: string, env: Environment): string {
  return text.replace(/\$\{(CFG_\w+)\}/g, (whole, key: string) => env[key] ?? whole);
}

async function write({ directory }: Layout, path: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(join(directory, path)), { recursive: true });
  await writeFile(join(directory, path), content);
}
