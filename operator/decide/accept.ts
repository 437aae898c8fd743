// Decides whether a group can be acted on. One that cannot keeps its pods, and gets no new ones.
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import { DATA_VOLUME } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { WORKING_DIR } from "../render/images.ts";
import { CA_CONFIG_MAP } from "../render/installation.ts";
import { Refusal } from "../render/refusal.ts";
import {
  proxyTemplate,
  type RenderContext,
  serverTemplate,
  type Template,
} from "../render/template.ts";
import { describeForeign, isForeign } from "./keep.ts";
import { usersSecret } from "./secrets.ts";
import { networkOf, type Snapshot } from "./snapshot.ts";
import { templateOf } from "./templates.ts";

export type Acceptance =
  | { template: Template; refusal?: undefined }
  | { template?: undefined; refusal: Refusal };

export function acceptProxyGroup(group: ProxyGroup, snapshot: Snapshot): Acceptance {
  return accept(group, snapshot, (context) => templateOf(group, context, proxyTemplate));
}

export function acceptServerGroup(group: ServerGroup, snapshot: Snapshot): Acceptance {
  return accept(group, snapshot, (context) => {
    const { spec, metadata } = context.network;
    if (!spec.acceptEula) {
      const where = `set acceptEula: true on Network ${metadata.name}`;
      throw new Refusal("EulaNotAccepted", `${where} if you accept https://aka.ms/MinecraftEULA`);
    }
    const template = templateOf(group, context, serverTemplate);
    if (group.spec.storage) checkWorldIsMounted(template);
    return template;
  });
}

/** Another volume in its place, from `mounts` or `podTemplate`, would get the world and not keep it. */
function checkWorldIsMounted({ spec }: Template): void {
  const mounts = spec.containers[0]?.volumeMounts ?? [];
  const isCovered = mounts.some(
    ({ name, mountPath }) =>
      mountPath.replace(/\/+$/, "") === WORKING_DIR.server && name !== DATA_VOLUME,
  );
  if (isCovered)
    throw new Refusal(
      "InvalidMount",
      `mounts: storage is mounted at ${WORKING_DIR.server}; mount below it`,
    );
}

function accept(
  group: Group,
  snapshot: Snapshot,
  render: (context: RenderContext) => Template,
): Acceptance {
  try {
    const network = referredNetwork(group, snapshot);
    checkCredentials(network, snapshot);
    const { configMaps, secrets, installation } = snapshot;
    const onlineMode = snapshot.proxyGroups.every(({ spec }) => spec.config.onlineMode);
    const template = render({ network, configMaps, secrets, installation, onlineMode });
    return { template };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error };
    throw error;
  }
}

function referredNetwork(group: Group, snapshot: Snapshot): Network {
  const { name } = group.spec.networkRef;
  const network = networkOf(snapshot);
  if (!network || !snapshot.networks.some(({ metadata }) => metadata.name === name)) {
    throw new Refusal(
      "NetworkNotFound",
      `namespace ${snapshot.namespace} has no Network named ${name}`,
    );
  }
  if (network.metadata.name !== name) throw duplicateNetwork(network);
  return network;
}

/** Refuses what would start pods that trust a stranger, or that let no player in. */
function checkCredentials(network: Network, snapshot: Snapshot): void {
  const ca = snapshot.installation && snapshot.configMaps.get(CA_CONFIG_MAP);
  if (ca && isForeign(ca, network)) throw new Refusal("NameTaken", describeForeign(ca));
  const secret = usersSecret(network, snapshot);
  if (secret instanceof Refusal) throw secret;
}

export function duplicateNetwork({ metadata }: Network): Refusal {
  return new Refusal(
    "DuplicateNetwork",
    `a namespace has one Network, and here it is ${metadata.name}`,
  );
}
