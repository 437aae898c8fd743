// Connects a pod to Usher in a cluster. None of it is hashed, so an upgrade rolls no game server.
import type { Container, PodSpec, Volume } from "../../model/resources/core.ts";
import { API_GROUP } from "../../model/resources/meta.ts";
import type { FileSource } from "../../model/resources/pod-fields.ts";
import { CONFIG_VOLUME, type Role } from "../../model/resources/pod.ts";
import { CONFIG_DIR, PLUGINS_DIR } from "./images.ts";
import { CA_CONFIG_MAP, CA_KEY, type Installation } from "./installation.ts";
import { RESTRICTED } from "./pod-spec.ts";
import { preStopCommand } from "./pre-stop.ts";

export interface Wiring {
  role: Role;
  installation: Installation;
  files: FileSource[];
  graceSeconds: number;
}

const TOKEN = { name: "usher-token", mountPath: "/var/run/secrets/usher", readOnly: true };
const CA = { name: "usher-ca", mountPath: "/etc/usher", readOnly: true };
const RENDERED = { name: CONFIG_VOLUME, mountPath: "/usher/rendered", readOnly: true };
const FILES = { name: "usher-files", mountPath: "/usher/files", readOnly: true };
// The images do not follow the links that a ConfigMap's volume is made of, so they get copies.
const STAGED = [
  { name: "usher-staged-config", mountPath: CONFIG_DIR },
  { name: "usher-staged-plugins", mountPath: PLUGINS_DIR },
];

export function wire(spec: PodSpec, wiring: Wiring): PodSpec {
  return {
    ...spec,
    initContainers: [initContainer(wiring, spec.containers[0]?.resources)],
    containers: spec.containers.map((container) => wireContainer(container, wiring)),
    volumes: [...(spec.volumes ?? []), ...volumes(wiring.files)],
  };
}

function wireContainer(
  container: Container,
  { role, installation, graceSeconds }: Wiring,
): Container {
  const env = [
    { name: "USHER_COORDINATOR_URL", value: installation.coordinatorUrl },
    { name: "USHER_TOKEN_FILE", value: `${TOKEN.mountPath}/token` },
    { name: "USHER_CA_FILE", value: `${CA.mountPath}/${CA_KEY}` },
  ];
  return {
    ...container,
    env: [...(container.env ?? []), ...env],
    volumeMounts: [...STAGED, TOKEN, CA, ...(container.volumeMounts ?? [])],
    lifecycle: { preStop: { exec: { command: preStopCommand(role, graceSeconds) } } },
  };
}

function initContainer(
  { role, installation, files }: Wiring,
  resources: Container["resources"],
): Container {
  return {
    name: "usher-init",
    image: installation.agentImage,
    command: [
      "usher-init",
      `--rendered=${RENDERED.mountPath}`,
      `--files=${FILES.mountPath}`,
      `--config=${CONFIG_DIR}`,
      `--plugins=${PLUGINS_DIR}`,
      ...(role === "proxy" ? ["--agent"] : []),
    ],
    // The main container's, which costs nothing more and keeps the pod's QoS class and quota.
    resources,
    volumeMounts: [RENDERED, ...(files.length > 0 ? [FILES] : []), ...STAGED],
    // Its last words become the reason for the failed start.
    terminationMessagePolicy: "FallbackToLogsOnError",
    securityContext: { ...RESTRICTED, readOnlyRootFilesystem: true },
  };
}

function volumes(files: FileSource[]): Volume[] {
  const serviceAccountToken = { audience: API_GROUP, expirationSeconds: 3600, path: "token" };
  const sources = files.map(({ path, configMap, secret, key }) => ({
    [secret ? "secret" : "configMap"]: { name: secret ?? configMap, items: [{ key, path }] },
  }));
  return [
    ...STAGED.map(({ name }) => ({ name, emptyDir: {} })),
    { name: TOKEN.name, projected: { sources: [{ serviceAccountToken }] } },
    { name: CA.name, configMap: { name: CA_CONFIG_MAP } },
    ...(sources.length > 0 ? [{ name: FILES.name, projected: { sources } }] : []),
  ];
}
