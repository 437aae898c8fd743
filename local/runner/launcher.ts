import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Cluster } from "../../cluster/cluster.ts";
import type { Address } from "../../model/address.ts";
import { contentOf, type Pod } from "../../model/resources/core.ts";
import type { FileSource } from "../../model/resources/pod-fields.ts";
import { CONFIG_VOLUME, roleOf } from "../../model/resources/pod.ts";
import { parseSupplies, SUPPLIES_KEY } from "../../model/resources/supplies.ts";
import { mountsWorld } from "../../model/resources/world.ts";
import { installPlugins } from "../init/plugins.ts";
import type { Programs } from "../jars/programs.ts";
import { dataOf, environmentOf } from "./pod-env.ts";
import { layOutFile, layOutProxy, layOutServer, removePodDir } from "./pod-files.ts";
import { PodProcess, TOKEN_FILE } from "./pod-process.ts";

export interface LauncherOptions {
  cluster: Cluster;
  programs: Programs;
  podsDir: string;
  worldsDir: string;
  logsDir: string;
  coordinatorUrl: string;
  tokenFor(pod: Pod): string;
}

/** Does for a pod on this machine what its image would do in a cluster. */
export class Launcher {
  constructor(private readonly options: LauncherOptions) {}

  /** Returns the last step, so that the caller can still decide against it. */
  async prepare(pod: Pod, address: Address): Promise<() => PodProcess> {
    const { cluster, programs, worldsDir, logsDir, coordinatorUrl } = this.options;
    const [container] = pod.spec.containers;
    const role = roleOf(pod);
    const configMap = pod.spec.volumes?.find(({ name }) => name === CONFIG_VOLUME)?.configMap;
    if (!container || !role || !configMap) throw new Error("the pod is not one of Usher's");

    const podDir = this.directoryOf(pod);
    const directory = mountsWorld(pod) ? join(worldsDir, pod.metadata.name) : podDir;
    const tokenFile = join(podDir, TOKEN_FILE);
    // A world holds the forwarding secret, and a state directory that the admin made may be open.
    if (mountsWorld(pod)) await mkdir(worldsDir, { recursive: true, mode: 0o700 });
    await mkdir(podDir, { recursive: true });
    await writeFile(tokenFile, this.options.tokenFor(pod), { mode: 0o600 });
    const env = {
      ...(await environmentOf(container, pod, cluster)),
      USHER_COORDINATOR_URL: coordinatorUrl,
      USHER_TOKEN_FILE: tokenFile,
      USHER_CA_FILE: "",
    };
    const { command, agentJar, isPractice } = await programs.find(role, env);
    const layout = {
      directory,
      env,
      address,
      config: await dataOf("ConfigMap", configMap, pod, cluster),
    };
    // The front door always sends the PROXY protocol, or every player would seem to share its address.
    await (role === "proxy" ? layOutProxy(layout, agentJar, true) : layOutServer(layout));
    const { files, plugins } = parseSupplies(layout.config[SUPPLIES_KEY] ?? "");
    for (const file of files) await layOutFile(layout, file.path, await this.read(file, pod));
    // A practice program loads no plugin, and is chosen so that nothing is downloaded.
    if (!isPractice) await installPlugins(plugins, join(directory, "plugins"));
    const logFile = join(logsDir, `${pod.metadata.name}.log`);
    return () => new PodProcess(command, directory, env, logFile, podDir);
  }

  async clear(pod: Pod): Promise<void> {
    await removePodDir(this.directoryOf(pod));
  }

  private async read({ configMap = "", secret, key }: FileSource, pod: Pod): Promise<Buffer> {
    const [kind, name] = secret
      ? (["Secret", secret] as const)
      : (["ConfigMap", configMap] as const);
    const source = await this.options.cluster.get(kind, pod.metadata.namespace, name);
    const content = source && contentOf(source, key);
    if (!content) throw new Error(`${kind} ${name} has no key ${key}`);
    return content;
  }

  private directoryOf(pod: Pod): string {
    return join(this.options.podsDir, pod.metadata.name);
  }
}
