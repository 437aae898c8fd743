import type { Verb } from "../model/command.ts";
import type { Applied } from "../model/manifest/documents.ts";
import type { Source } from "../model/manifest/parse.ts";
import type { Kind, Kinds } from "../model/resources/kinds.ts";
import type { NetworkView, PlayerView, TransferView } from "../model/view.ts";

export interface TargetOptions {
  stateDir?: string;
  namespace?: string;
  context?: string;
}

/** A running network, as the verbs see it. */
export interface Connection {
  apply(sources: Source[]): Promise<Applied[]>;
  list<K extends Kind>(kind: K): Promise<Kinds[K][]>;
  view(): Promise<NetworkView>;
  players(): Promise<PlayerView[]>;
  transfers(): Promise<TransferView[]>;
  execute(verb: Verb): Promise<string>;
}
