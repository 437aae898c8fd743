import { stringify } from "yaml";
import { KINDS } from "../../model/resources/kinds.ts";
import { API_GROUP, API_VERSION, GroupName } from "../../model/resources/meta.ts";
import { type Definition, DEFINITIONS } from "./definitions.ts";
import { structuralSchema, type Validation } from "./structural-schema.ts";

const HEADER = "# Generated from model/resources by `npm run generate`.\n";

/** Deleting a CRD deletes every network, so neither Helm, Argo CD nor Flux may. */
const NEVER_DELETE = {
  "helm.sh/resource-policy": "keep",
  "argocd.argoproj.io/sync-options": "Delete=false,Prune=false",
  "kustomize.toolkit.fluxcd.io/prune": "disabled",
};

const SCALE = {
  specReplicasPath: ".spec.replicas",
  statusReplicasPath: ".status.replicas",
  labelSelectorPath: ".status.selector",
};

/** By path. Helm reads nothing outside a chart, so the chart has a copy. */
export function crdFiles(): Record<string, string> {
  const files = DEFINITIONS.map((definition) => ({
    path: `deploy/crds/${KINDS[definition.kind].plural}.yaml`,
    text: stringify(crdOf(definition), {
      lineWidth: 0,
      aliasDuplicateObjects: false,
      version: "1.1",
    }),
  }));
  return {
    ...Object.fromEntries(files.map(({ path, text }) => [path, HEADER + text])),
    "deploy/chart/generated/crds.yaml": HEADER + files.map(({ text }) => text).join("---\n"),
  };
}

export function nameRule(): Validation {
  const { pattern, maxLength } = structuralSchema(GroupName);
  return {
    rule: `size(self.metadata.name) <= ${maxLength} && self.metadata.name.matches('${pattern}')`,
    message: `metadata.name must be at most ${maxLength} lower-case letters, digits and '-', starting with a letter`,
  };
}

function crdOf(definition: Definition): object {
  const { kind, columns, scalable } = definition;
  const { plural } = KINDS[kind];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${API_GROUP}`, annotations: NEVER_DELETE },
    spec: {
      group: API_GROUP,
      scope: "Namespaced",
      names: {
        kind,
        listKind: `${kind}List`,
        plural,
        singular: kind.toLowerCase(),
        categories: ["usher"],
      },
      versions: [
        {
          name: API_VERSION.slice(API_GROUP.length + 1),
          served: true,
          storage: true,
          subresources: { status: {}, scale: scalable ? SCALE : undefined },
          additionalPrinterColumns: columns,
          schema: { openAPIV3Schema: rootSchema(definition) },
        },
      ],
    },
  };
}

function rootSchema({ description, spec, status, namedByUser }: Definition): object {
  return {
    description,
    type: "object",
    required: ["spec"],
    "x-kubernetes-validations": namedByUser ? [nameRule()] : undefined,
    properties: {
      apiVersion: { type: "string" },
      kind: { type: "string" },
      metadata: { type: "object" },
      spec: structuralSchema(spec),
      status: {
        ...structuralSchema(status),
        // Flux takes an object with no status as healthy. A default may hold only known fields.
        default: "observedGeneration" in status.shape ? { observedGeneration: -1 } : undefined,
      },
    },
  };
}
