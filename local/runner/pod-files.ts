// Lays out a pod's working directory as its image's start script would, but for an address of its own.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as toml from "smol-toml";
import type { Cluster } from "../../cluster/cluster.ts";
import { type Address, formatAddress } from "../../model/address.ts";
import { merge } from "../../model/merge.ts";
import { contentOf, type Pod } from "../../model/resources/core.ts";
import type { FileSource } from "../../model/resources/pod-fields.ts";
import type { Role } from "../../model/resources/pod.ts";
import { CONFIG_PATHS } from "../../model/resources/supplies.ts";
import { writeWhole } from "../state/files.ts";
import { type Layout, layOut } from "../init/lay-out.ts";
import { hasPlaceholders, replacePlaceholders } from "../init/placeholders.ts";
import { parseSettings, SECRET_KEY } from "../init/settings.ts";
import type { Environment } from "./pod-env.ts";
import { type RconSetting, setRcon } from "./rcon.ts";

const BSTATS_CONFIG = "plugins/bStats/config.txt";

export interface PodLayout extends Omit<Layout, "place">, RconSetting {
  role: Role;
  address: Address;
  /** Whether what is in front of a proxy sends the PROXY protocol. */
  proxyProtocol: boolean;
}

export async function layOutPod(layout: PodLayout): Promise<void> {
  const { directory, role, env } = layout;
  const write = (path: string, content: string | Buffer) =>
    writeWhole(join(directory, path), content);
  await layOut({
    ...layout,
    place(path, rendered) {
      const written = withSecret(path, rendered, env);
      const content = hasPlaceholders(path, written) ? replacePlaceholders(written, env) : written;
      return write(path, withAddress(path, content, layout));
    },
  });
  if (role === "server") await write("eula.txt", `eula=${env["EULA"]?.toLowerCase() === "true"}\n`);
  else if (!existsSync(join(directory, BSTATS_CONFIG)))
    await write(BSTATS_CONFIG, "enabled=false\n");
}

/** One of a group's `files`. */
export async function contentOfFile(
  { configMap = "", secret, key }: FileSource,
  pod: Pod,
  cluster: Cluster,
): Promise<Buffer> {
  const [kind, name] = secret ? (["Secret", secret] as const) : (["ConfigMap", configMap] as const);
  const source = await cluster.get(kind, pod.metadata.namespace, name);
  const content = source && contentOf(source, key);
  if (!content) throw new Error(`${kind} ${name} has no key ${key}`);
  return content;
}

/** As a value and not as text, since a quote or a line end in it would leave the file unreadable. */
function withSecret(path: string, content: Buffer, env: Environment): Buffer {
  if (path !== CONFIG_PATHS["paper-global.yml"]) return content;
  const settings = parseSettings(path, content);
  settings.set(SECRET_KEY, env["CFG_FORWARDING_SECRET"]);
  return settings.toBytes();
}

function withAddress(path: string, content: Buffer, layout: PodLayout): string | Buffer {
  const { address, proxyProtocol } = layout;
  if (path === CONFIG_PATHS["velocity.toml"]) {
    const advanced = proxyProtocol ? { "haproxy-protocol": true } : {};
    const own = { bind: formatAddress(address), advanced };
    return toml.stringify(merge(toml.parse(content.toString()), own));
  }
  if (path !== CONFIG_PATHS["server.properties"]) return content;
  const settings = parseSettings(path, content);
  settings.set(["server-ip"], address.host);
  settings.set(["server-port"], String(address.port));
  setRcon(settings, layout);
  return settings.toBytes();
}
