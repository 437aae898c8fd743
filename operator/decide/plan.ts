import type { DeleteOptions, WriteOptions } from "../../cluster/cluster.ts";
import type { Notice } from "../../cluster/events.ts";
import { sameJson } from "../../model/merge.ts";
import { type Draft, isDeleted, type Resource, type Stored } from "../../model/resources/meta.ts";
import type { Network } from "../../model/resources/network.ts";
import { DRAIN_FINALIZER } from "../../model/resources/pod.ts";
import { Moment } from "../../runtime/moment.ts";

export interface Disconnected {
  group: string;
  players: number;
  /** Of a full pod, only some. */
  names: string[];
}

/** An event that is recorded once its action has succeeded. */
export interface Consequence extends Notice {
  disconnected?: Disconnected;
}

export type Action = {
  notice?: Consequence;
  /** Only if the cluster itself, and not the cache, has no such pod running. */
  unlessRunning?: string;
  /** It only follows a player count, and can wait. */
  countsOnly?: boolean;
} & (
  | { type: "create"; draft: Draft<Stored>; owner: Stored }
  /** With no value, a random one. */
  | { type: "storeSecret"; owner: Network; generation: number; value: string | undefined }
  | { type: "patch"; object: Stored; patch: object; options?: WriteOptions }
  | { type: "delete"; object: Stored; options?: DeleteOptions }
  | { type: "setStatus"; object: Stored; status: object }
);

const WITHOUT_COUNTS = { players: undefined, freeSlots: undefined };

/**
 * The writes that one pass asks for. They are independent of each other: where one step must be
 * stored before the next, the next is left to the pass that sees it stored.
 */
export class Plan extends Moment {
  readonly actions: Action[] = [];

  create(draft: Draft<Stored>, owner: Stored): void {
    this.actions.push({ type: "create", draft, owner });
  }

  patch(object: Stored, patch: object, notice?: Consequence, options?: WriteOptions): void {
    this.actions.push({ type: "patch", object, patch, notice, options });
  }

  delete(object: Stored, notice?: Consequence, options?: DeleteOptions): void {
    if (!isDeleted(object)) this.actions.push({ type: "delete", object, notice, options });
  }

  setStatus<Status extends object>(
    object: Resource<unknown, Status>,
    status: Status,
    notice?: Consequence,
    unlessRunning?: string,
  ): void {
    if (sameJson(object.status, status)) return;
    const countsOnly = sameJson(
      { ...object.status, ...WITHOUT_COUNTS },
      { ...status, ...WITHOUT_COUNTS },
    );
    this.actions.push({ type: "setStatus", object, status, countsOnly, notice, unlessRunning });
  }

  /** Adds or removes the finalizer that lets players leave before an object goes. */
  setFinalizer(object: Stored, wanted: boolean): void {
    const { finalizers = [] } = object.metadata;
    if (finalizers.includes(DRAIN_FINALIZER) === wanted) return;
    const others = finalizers.filter((finalizer) => finalizer !== DRAIN_FINALIZER);
    const patch = { metadata: { finalizers: wanted ? [...others, DRAIN_FINALIZER] : others } };
    this.patch(object, patch, undefined, { ifUnchanged: true });
  }
}

export function note(about: Stored, reason: string, message: string): Consequence {
  return { about, type: "Normal", reason, message };
}

export function warning(about: Stored, reason: string, message: string): Consequence {
  return { about, type: "Warning", reason, message };
}
