import * as z from "zod";

export const API_GROUP = "usher.cloud";
export const API_VERSION = `${API_GROUP}/v1alpha1`;

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
}

/** The metadata of an object that has been stored. */
export interface Metadata {
  name: string;
  namespace: string;
  uid: string;
  resourceVersion: string;
  creationTimestamp: string;
  generation?: number;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
}

export interface Stored {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
}

export interface Resource<Spec, Status> extends Stored {
  spec: Spec;
  status?: Status;
}

/** An object that has not been stored yet. With `generateName`, the store completes the name. */
export type Draft<T extends Stored> = Omit<T, "metadata"> & {
  metadata: Pick<
    Metadata,
    "namespace" | "labels" | "annotations" | "finalizers" | "ownerReferences"
  > & {
    name?: string;
    generateName?: string;
  };
};

export const ObjectName = z
  .string()
  .max(253)
  .regex(/^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/, "must be lower-case letters, digits, '-' and '.'");

/** Short enough to begin the name of a pod, a Service or a label. */
export const GroupName = z
  .string()
  .max(40)
  .regex(
    /^[a-z]([-a-z0-9]*[a-z0-9])?$/,
    "must be lower-case letters, digits and '-', starting with a letter",
  );

export const NameRef = z.strictObject({ name: ObjectName });
export const Strings = z.record(z.string(), z.string());
export const Time = z.iso.datetime();
export const Count = z.int32().min(0);
export const Seconds = z.int32().min(0);
export const Port = z.int32().min(1).max(65535);

export const Condition = z.object({
  type: z.string(),
  status: z.enum(["True", "False", "Unknown"]),
  reason: z.string(),
  message: z.string(),
  lastTransitionTime: Time,
  observedGeneration: z.int().optional(),
});
export type Condition = z.infer<typeof Condition>;

export const Conditions = z
  .array(Condition)
  .optional()
  .describe("Kubernetes' standard conditions.");

// Flux reads a missing value as healthy.
export const ObservedGeneration = z
  .int()
  .default(-1)
  .describe("The generation that this status describes.");

export function timeOf(ms: number): string {
  return new Date(ms).toISOString();
}

export function ownerReference({ apiVersion, kind, metadata }: Stored): OwnerReference {
  return { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true };
}

export function isOwnedBy(object: Stored, owner: Stored): boolean {
  return object.metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid) ?? false;
}

export function isDeleted(object: Stored): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}
