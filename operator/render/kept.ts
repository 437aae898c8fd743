// The objects that keep a release. Each is named after what it holds, so releases share them.
import { createHash } from "node:crypto";
import stableStringify from "safe-stable-stringify";
import type { ConfigMap, Secret } from "../../model/resources/core.ts";
import { type Group, typeMeta } from "../../model/resources/kinds.ts";
import type { Draft } from "../../model/resources/meta.ts";
import type { Network } from "../../model/resources/network.ts";
import type { FileSource } from "../../model/resources/pod-fields.ts";
import { Label } from "../../model/resources/pod.ts";
import {
  CONTENT_KEY,
  type KeptSource,
  type ReleaseContent,
  releaseContentIn,
  releaseFieldsOf,
  withRelease,
} from "../../model/resources/release-content.ts";
import { roleOfGroup } from "../../model/resources/variables.ts";
import { childMetadata } from "./objects.ts";
import { type Sources, suppliesOf } from "./supplies.ts";

const OVERLAY_KEYS = {
  proxy: ["velocity.toml"],
  server: ["server.properties", "paper-global.yml"],
};

type Held = Pick<ConfigMap, "data" | "binaryData">;
type Kept = Draft<ConfigMap | Secret> & { metadata: { name: string } };

export interface KeptRelease {
  /** Of the ConfigMap that holds the content. */
  name: string;
  content: ReleaseContent;
  objects: Kept[];
}

/** Of the group's spec as it is now. What a Secret holds is only ever copied to a Secret. */
export function keptRelease(group: Group, network: Network, sources: Sources): KeptRelease {
  const copies = readBy(group, network).map((source) => {
    const held = keysIn(findSource(source.kind, source.name, sources), source.keys);
    const object = keeper(group, source.kind, "source", held);
    return { source: { ...source, copy: object.metadata.name }, object };
  });
  const content = {
    ...releaseFieldsOf(group.spec),
    defaults: network.spec.defaults,
    sources: copies.map(({ source }) => source),
  };
  const own = keeper(group, "ConfigMap", "release", {
    data: { [CONTENT_KEY]: stableStringify(content) },
  });
  const objects = new Map(copies.map(({ object }) => [object.metadata.name, object]));
  return { name: own.metadata.name, content, objects: [own, ...objects.values()] };
}

const checked = new WeakMap<ConfigMap, ReleaseContent | undefined>();

/** Undefined if it is gone, or is not what its name says: whoever can write a ConfigMap must not choose what runs. */
export function readKept(group: Group, name: string, sources: Sources): ReleaseContent | undefined {
  const stored = sources.configMaps.get(name);
  if (stored && !checked.has(stored))
    checked.set(stored, isGenuine(stored, group) ? releaseContentIn(stored) : undefined);
  return stored && checked.get(stored);
}

export function readCopy(group: Group, { kind, copy }: KeptSource, sources: Sources) {
  const stored = findSource(kind, copy, sources);
  return stored && isGenuine(stored, group) ? stored : undefined;
}

export function findSource(kind: KeptSource["kind"], name: string, sources: Sources) {
  return (kind === "Secret" ? sources.secrets : sources.configMaps).get(name);
}

export function keysIn(source: Held | undefined, keys: string[]): Required<Held> {
  const some = (all: Record<string, string> = {}) =>
    Object.fromEntries(Object.entries(all).filter(([key]) => keys.includes(key)));
  return { data: some(source?.data), binaryData: some(source?.binaryData) };
}

/** The group and its Network as a release had them, but reading the copies. */
export function asReleased<G extends Group>(group: G, network: Network, content: ReleaseContent) {
  const copyOf = (kind: KeptSource["kind"], name: string | undefined) =>
    content.sources.find((source) => source.kind === kind && source.name === name)?.copy ?? name;
  const fromCopies = (files: FileSource[] | undefined) =>
    files?.map((file) => ({
      ...file,
      configMap: copyOf("ConfigMap", file.configMap),
      secret: copyOf("Secret", file.secret),
    }));
  const spec = withRelease(group.spec, content);
  const configOverlay = spec.configOverlay && {
    name: copyOf("ConfigMap", spec.configOverlay.name),
  };
  const defaults = { ...content.defaults, files: fromCopies(content.defaults?.files) };
  return {
    group: { ...group, spec: { ...spec, configOverlay, files: fromCopies(spec.files) } },
    network: { ...network, spec: { ...network.spec, defaults } },
  };
}

function readBy(group: Group, network: Network): Omit<KeptSource, "copy">[] {
  const read = new Map<string, Omit<KeptSource, "copy">>();
  const add = (kind: KeptSource["kind"], name: string, keys: string[]) => {
    const before = read.get(`${kind} ${name}`)?.keys ?? [];
    read.set(`${kind} ${name}`, { kind, name, keys: [...new Set([...before, ...keys])] });
  };
  const { configOverlay } = group.spec;
  if (configOverlay) add("ConfigMap", configOverlay.name, OVERLAY_KEYS[roleOfGroup(group)]);
  for (const { secret, configMap = "", key } of suppliesOf(group, network).files)
    add(secret ? "Secret" : "ConfigMap", secret ?? configMap, [key]);
  return [...read.values()];
}

function keeper(group: Group, kind: KeptSource["kind"], part: string, held: Held): Kept {
  const name = nameFor(group, kind, held);
  const metadata = childMetadata(group, roleOfGroup(group), name);
  return {
    ...typeMeta(kind),
    metadata: { ...metadata, name, labels: { ...metadata.labels, [Label.kept]: part } },
    immutable: true,
    data: held.data,
    ...(Object.keys(held.binaryData ?? {}).length > 0 && { binaryData: held.binaryData }),
  };
}

function isGenuine(stored: ConfigMap | Secret, group: Group): boolean {
  return stored.metadata.name === nameFor(group, stored.kind, stored);
}

function nameFor({ metadata }: Group, kind: string, { data = {}, binaryData = {} }: Held): string {
  const text = stableStringify([metadata.uid, kind, data, binaryData]);
  return `${metadata.name}-kept-${createHash("sha256").update(text).digest("hex").slice(0, 20)}`;
}
