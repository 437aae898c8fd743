import type { AllocationRequest, AllocationView } from "../model/allocation.ts";
import type { Verb } from "../model/command.ts";
import type { Deletion, Reference } from "../model/manifest/deletable.ts";
import type { Applied } from "../model/manifest/documents.ts";
import type { Source } from "../model/manifest/parse.ts";
import type { Preview } from "../model/preview.ts";
import type { Kind, Kinds } from "../model/resources/kinds.ts";
import type { NetworkView, PlayerView, TransferView } from "../model/view.ts";

export interface TargetOptions {
  stateDir?: string;
  namespace?: string;
  context?: string;
  kubeconfig?: string;
}

/** A running network, as the verbs see it. */
export interface Connection {
  readonly namespace: string;
  /** The network in another namespace of the same cluster. */
  inNamespace(namespace: string): Connection;
  apply(sources: Source[]): Promise<Applied[]>;
  /** What `apply` would do. */
  preview(sources: Source[]): Promise<Preview>;
  delete(reference: Reference): Promise<Deletion>;
  list<K extends Kind>(kind: K): Promise<Kinds[K][]>;
  view(): Promise<NetworkView>;
  players(): Promise<PlayerView[]>;
  transfers(): Promise<TransferView[]>;
  execute(verb: Verb): Promise<string>;
  allocate(request: AllocationRequest): Promise<AllocationView>;
}
