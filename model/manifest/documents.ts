// The kinds of object that a manifest may hold.
import * as z from "zod";
import { AllocationSpec } from "../resources/allocation.ts";
import { labelProblem } from "../resources/labels.ts";
import { API_VERSION, GroupName, ObjectName, Strings } from "../resources/meta.ts";
import { NetworkSpec } from "../resources/network.ts";
import { ProxyGroupSpec } from "../resources/proxy-group.ts";
import { ServerGroupSpec } from "../resources/server-group.ts";

// Set by the store. They are dropped, so that the output of `get` can be applied again.
const stored = z.unknown().optional();

/** Where `kubectl apply` notes what a manifest said. With one record, either tool removes what the other set. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** A heading with every line under it commented out is null, which kubectl takes for none. */
function orNone<Schema extends z.ZodType>(schema: Schema) {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

function withoutRecord(annotations: Record<string, string> | undefined) {
  if (!annotations || !(LAST_APPLIED in annotations)) return annotations;
  const { [LAST_APPLIED]: _, ...others } = annotations;
  return Object.keys(others).length > 0 ? others : undefined;
}

function metadata(name: z.ZodString) {
  return z
    .strictObject({
      name,
      namespace: ObjectName.max(63).optional(),
      labels: orNone(Strings),
      annotations: orNone(Strings),
      uid: stored,
      resourceVersion: stored,
      generation: stored,
      creationTimestamp: stored,
      managedFields: stored,
      finalizers: stored,
      ownerReferences: stored,
      generateName: stored,
      selfLink: stored,
      deletionTimestamp: stored,
      deletionGracePeriodSeconds: stored,
    })
    .transform(({ name: given, namespace, labels, annotations }) => ({
      name: given,
      namespace,
      labels,
      annotations: withoutRecord(annotations),
    }));
}

function resource<Kind extends string, Spec extends z.ZodType>(
  kind: Kind,
  spec: Spec,
  name = GroupName,
) {
  return z.strictObject({
    apiVersion: z.literal(API_VERSION),
    kind: z.literal(kind),
    metadata: metadata(name),
    spec,
    status: stored.transform(() => undefined).optional(),
  });
}

function core<Kind extends string>(kind: Kind) {
  return z.strictObject({
    apiVersion: z.literal("v1"),
    kind: z.literal(kind),
    metadata: metadata(ObjectName),
    immutable: z.boolean().optional(),
  });
}

const Base64Strings = z.record(z.string(), z.base64("must be base64"));

const CheckedAllocationSpec = AllocationSpec.superRefine(({ labels }, context) => {
  const message = labelProblem(labels);
  if (message) context.addIssue({ code: "custom", path: ["labels"], message });
});

export const Document = z.discriminatedUnion("kind", [
  resource("Network", NetworkSpec.prefault({})),
  resource("ProxyGroup", ProxyGroupSpec),
  resource("ServerGroup", ServerGroupSpec),
  resource("Allocation", CheckedAllocationSpec, ObjectName),
  core("ConfigMap").extend({ data: orNone(Strings), binaryData: orNone(Base64Strings) }),
  core("Secret").extend({
    type: z.string().optional(),
    data: orNone(Base64Strings),
    stringData: orNone(Strings),
  }),
]);
export type Document = z.infer<typeof Document>;

export function describeDocument(object: { kind: string; metadata: { name: string } }): string {
  return `${object.kind.toLowerCase()}/${object.metadata.name}`;
}

/** Documents by kind and name. One that names no namespace goes into any that it is applied to. */
export class DocumentIndex {
  private readonly namesakes = new Map<string, Map<string | undefined, Document>>();

  add(document: Document): void {
    const key = describeDocument(document);
    const byNamespace = this.namesakes.get(key) ?? new Map<string | undefined, Document>();
    this.namesakes.set(key, byNamespace.set(document.metadata.namespace, document));
  }

  find(
    kind: string,
    { name, namespace }: { name: string; namespace?: string },
  ): Document | undefined {
    const byNamespace = this.namesakes.get(describeDocument({ kind, metadata: { name } }));
    if (!namespace) return byNamespace?.values().next().value;
    return byNamespace?.get(namespace) ?? byNamespace?.get(undefined);
  }
}

export const Applied = z.object({
  resource: z.string(),
  result: z.enum(["created", "configured", "unchanged"]),
});
export type Applied = z.infer<typeof Applied>;

export const ApplyResult = z.object({ items: z.array(Applied), warnings: z.array(z.string()) });
export type ApplyResult = z.infer<typeof ApplyResult>;
