// What is kept of a release, so that its pods can be made again and its edit undone.
import type { ConfigMap } from "./core.ts";
import type { Group } from "./kinds.ts";
import type { Network } from "./network.ts";
import { podFields } from "./pod-fields.ts";
import { Label } from "./pod.ts";
import { type ProxyGroup, TransferPolicy } from "./proxy-group.ts";

export const CONTENT_KEY = "release.json";

const FIELDS = [...Object.keys(podFields), "terminationGracePeriodSeconds", "maxPlayers", "config"];

/** A ConfigMap or a Secret that the release reads, and the object that keeps these keys of it. */
export interface KeptSource {
  kind: "ConfigMap" | "Secret";
  name: string;
  keys: string[];
  copy: string;
}

export interface ReleaseContent {
  /** The fields of the spec that shape a pod. Sizes, routing and policies are no part of a release. */
  fields: Partial<Group["spec"]>;
  /** The same of a proxy's nested fields. Without `admission` it takes no transfers. */
  proxy?: Pick<ProxyGroup["spec"]["expose"], "proxyProtocol" | "extraPorts"> &
    Partial<Pick<TransferPolicy, "admission">>;
  defaults: Network["spec"]["defaults"];
  sources: KeptSource[];
}

export function releaseFieldsOf(spec: Group["spec"]): Pick<ReleaseContent, "fields" | "proxy"> {
  const fields = Object.fromEntries(Object.entries(spec).filter(([key]) => FIELDS.includes(key)));
  if (!("expose" in spec)) return { fields };
  const { proxyProtocol, extraPorts } = spec.expose;
  return {
    fields,
    proxy: { proxyProtocol, extraPorts, admission: spec.update.transfer?.admission },
  };
}

export function withRelease<Spec extends Group["spec"]>(spec: Spec, content: ReleaseContent): Spec {
  const cleared = Object.fromEntries(FIELDS.map((field) => [field, undefined]));
  const restored = { ...spec, ...cleared, ...content.fields };
  if (!content.proxy || !("expose" in spec)) return restored;
  const { proxyProtocol, extraPorts, admission } = content.proxy;
  const transfer = admission && { ...TransferPolicy.parse({}), ...spec.update.transfer, admission };
  const expose = { ...spec.expose, proxyProtocol, extraPorts };
  return { ...restored, expose, update: { ...spec.update, transfer } };
}

/** Undefined for any other ConfigMap. */
export function releaseContentIn({ metadata, data }: ConfigMap): ReleaseContent | undefined {
  const text = metadata.labels?.[Label.kept] === "release" && data?.[CONTENT_KEY];
  return text ? (JSON.parse(text) as ReleaseContent) : undefined;
}
