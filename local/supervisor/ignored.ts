// What a manifest can say that means nothing on one machine, where no image runs.
import { describeDocument, type Document } from "../../model/manifest/documents.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import type { Role } from "../../model/resources/pod.ts";
import { ProxyGroupSpec } from "../../model/resources/proxy-group.ts";
import { roleOfGroup, type Variables, variablesOf } from "../../model/resources/variables.ts";
import { networkOf, type Snapshot } from "../../operator/decide/snapshot.ts";
import { PROGRAMS } from "../jars/choice.ts";
import { HEAP_SIZE } from "../jars/java-options.ts";

const HEAP_VARIABLES = ["MEMORY", "INIT_MEMORY", "MAX_MEMORY"];

/** What the scripts of the stock images act on, and what to do here. Others may be a plugin's. */
const IMAGE_VARIABLES: { names: RegExp; instead: string }[] = [
  {
    names:
      anyOf(`CUSTOM_(SERVER|JAR_EXEC|FAMILY) BUNGEE_\\w+ PAPER_(CUSTOM_JAR|DOWNLOAD_URL|CHANNEL|PROJECT)
      (WATERFALL|PURPUR|FOLIA|FABRIC|QUILT|FORGE|NEOFORGE)_(VERSION|BUILD\\w*|LOADER\\w+|LAUNCHER\\w*|INSTALLER\\w*)
      MODPACK\\w* MOD_PLATFORM CF_\\w+ FTB_\\w+ PACKWIZ_URL`),
    instead: "another jar is named with JAR",
  },
  {
    names: anyOf(`(PLUGINS|MODS)(_FILE)? MODRINTH_\\w+ SPIGET_\\w+ REMOVE_OLD_MODS\\w*`),
    instead: "jars go in plugins",
  },
  {
    names: anyOf(`WORLD FORCE_WORLD_COPY GENERIC_PACKS? DATAPACKS\\w* VANILLATWEAKS_\\w+ ICON
      (OPS|WHITELIST)(_FILE)? DOWNLOAD_EXTRA_CONFIGS PATCH_DEFINITIONS`),
    instead: "files go in templates, files or storage.from",
  },
  {
    names: anyOf(`DIFFICULTY MODE MOTD SEED LEVEL(_TYPE)? PVP HARDCORE FORCE_GAMEMODE SERVER_NAME
      (VIEW|SIMULATION)_DISTANCE ALLOW_(FLIGHT|NETHER) SPAWN_(ANIMALS|MONSTERS|NPCS|PROTECTION)
      ENABLE_(COMMAND_BLOCK|QUERY|WHITELIST) ENFORCE_WHITELIST QUERY_PORT RCON_PASSWORD_FILE
      GENERATE_STRUCTURES GENERATOR_SETTINGS RESOURCE_PACK\\w* INITIAL_(EN|DIS)ABLED_PACKS
      MAX_(BUILD_HEIGHT|TICK_TIME|WORLD_SIZE|CHAINED_NEIGHBOR_UPDATES) (OP|FUNCTION)_PERMISSION_LEVEL
      PLAYER_IDLE_TIMEOUT PAUSE_WHEN_EMPTY_SECONDS NETWORK_COMPRESSION_THRESHOLD SYNC_CHUNK_WRITES
      HIDE_ONLINE_PLAYERS ENTITY_BROADCAST_RANGE_PERCENTAGE BROADCAST_(CONSOLE|RCON)_TO_OPS LOG_IPS
      REGION_FILE_COMPRESSION USE_NATIVE_TRANSPORT MANAGEMENT_SERVER_\\w+ CUSTOM_SERVER_PROPERTIES`),
    instead: "settings go in configOverlay",
  },
  {
    names: anyOf(`USE_\\w+_FLAGS ENABLE_JMX JMX_HOST`),
    instead: "Java's options go in JVM_OPTS",
  },
  {
    names: anyOf(`ENABLE_(AUTOPAUSE|AUTOSTOP|ROLLING_LOGS) AUTO(PAUSE|STOP)_\\w+ RCON_CMDS_\\w+
      STOP_(DURATION|SERVER_\\w+) P?[UG]ID`),
    instead: "only the stock image reads that",
  },
];

/** The fields of a manifest that mean nothing on one machine, as a line to show. */
export function describeIgnored(documents: Document[]): string | undefined {
  const byField = new Map<string, string[]>();
  for (const document of documents) {
    if (!("spec" in document) || document.kind === "Allocation") continue;
    for (const field of ignoredFields(document.spec).keys())
      byField.set(field, [...(byField.get(field) ?? []), describeDocument(document)]);
  }
  if (byField.size === 0) return undefined;
  const fields = [...byField].map(([field, users]) =>
    field === "image" ? field : `${field} (${users.join(", ")})`,
  );
  return `ignored on one machine: ${fields.join(", ")}`;
}

/** A line for each edit that the admin would otherwise take to have had an effect. */
export function ignoredEdits(before: Snapshot, after: Snapshot): string[] {
  const all = ({ networks, proxyGroups, serverGroups }: Snapshot) => [
    ...networks,
    ...proxyGroups,
    ...serverGroups,
  ];
  const stored = new Map(all(before).map((object) => [describeDocument(object), object]));
  return all(after).flatMap((object) => {
    const { metadata } = object;
    const old = stored.get(describeDocument(object));
    const [was, is] = [old && ignoredFields(old.spec), ignoredFields(object.spec)];
    const fields = was ? changedKeys(was, is) : [];
    const lines = fields.map((field) => `the change to ${field} has no effect on one machine`);
    if (object.kind !== "Network") {
      const group = object as Group;
      const role = roleOfGroup(group);
      const had = old ? variablesOf(old as Group, networkOf(before), before) : {};
      lines.push(...ignoredVariables(role, had, variablesOf(group, networkOf(after), after)));
    }
    return lines.map((line) => `${metadata.name}: ${line}`);
  });
}

/** With its value. */
function ignoredFields(spec: (Network | Group)["spec"]): Map<string, string | undefined> {
  const fields: [string, unknown][] = [];
  if ("networkRef" in spec) {
    const { image, resources, scheduling, mounts = [], podTemplate } = spec;
    const unmounted = mounts.filter(({ claim }) => !claim);
    fields.push(
      ...Object.entries({ image, resources, scheduling }),
      ["mounts of a ConfigMap or a Secret", unmounted.length > 0 ? unmounted : undefined],
      ["podTemplate.spec", podTemplate?.spec],
    );
    if ("expose" in spec) {
      const usual: Record<string, unknown> = ProxyGroupSpec.shape.expose.parse(undefined);
      for (const [field, value] of Object.entries(spec.expose))
        if (!["port", "extraPorts", "proxyProtocol"].includes(field) && value !== usual[field])
          fields.push([`expose.${field}`, value]);
    }
  } else {
    const { resources, scheduling, imagePullSecrets } = spec.defaults ?? {};
    for (const [field, value] of Object.entries({ resources, scheduling, imagePullSecrets }))
      fields.push([`defaults.${field}`, value]);
  }
  // A process here is given these parts of a podTemplate.
  const withoutHeeded = (key: string, value: unknown) =>
    ["env", "envFrom", "terminationGracePeriodSeconds"].includes(key) ? undefined : value;
  return new Map(
    fields
      .filter(([, value]) => value !== undefined)
      .map(([field, value]) => [field, JSON.stringify(value, withoutHeeded)]),
  );
}

function ignoredVariables(role: Role, before: Variables, after: Variables): string[] {
  const byAdvice = new Map<string, string[]>();
  for (const [name, value] of Object.entries(after)) {
    const advice = value === before[name] ? undefined : adviceOn(role, name, value ?? "");
    if (advice) byAdvice.set(advice, [...(byAdvice.get(advice) ?? []), name]);
  }
  return [...byAdvice].map(
    ([advice, names]) =>
      `${names.join(", ")} ${names.length > 1 ? "have" : "has"} no effect on one machine; ${advice}`,
  );
}

/** Undefined if the variable takes effect. */
function adviceOn(role: Role, name: string, value: string): string | undefined {
  const { project, jarVariable, name: program } = PROGRAMS[role];
  if (name === "TYPE" && value.toLowerCase() !== project)
    return `it runs ${program}, or the jar that ${jarVariable} names`;
  if (HEAP_VARIABLES.includes(name) && value && !HEAP_SIZE.test(value.trim()))
    return "give a size, such as 2G";
  return IMAGE_VARIABLES.find(({ names }) => names.test(name))?.instead.replace("JAR", jarVariable);
}

function changedKeys<Value>(before: Map<string, Value>, after: Map<string, Value>): string[] {
  const keys = new Set([...before.keys(), ...after.keys()]);
  return [...keys].filter((key) => before.get(key) !== after.get(key));
}

function anyOf(patterns: string): RegExp {
  return new RegExp(`^(${patterns.split(/\s+/).join("|")})$`);
}
