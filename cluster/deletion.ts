import { DELETABLE, type Deletion, type Reference } from "../model/manifest/deletable.ts";
import type { Pod } from "../model/resources/core.ts";
import type { Stored } from "../model/resources/meta.ts";
import { roleOf } from "../model/resources/pod.ts";
import { notFound } from "../model/text/words.ts";
import type { Cluster } from "./cluster.ts";

/** Deletes what a user named. A name that nothing has gets the nearest ones. */
export async function deleteNamed(
  cluster: Cluster,
  namespace: string,
  { kind: word, name }: Reference,
): Promise<Deletion> {
  const { kind } = DELETABLE[word];
  const counts = (object: Stored) => word !== "proxy" || roleOf(object as Pod) === "proxy";
  const object: Stored | undefined = await cluster.get(kind, namespace, name);
  if (object && counts(object)) return { lingering: (await cluster.delete(object))?.metadata.uid };
  // Whoever may not list them still learns that this one is missing.
  const others: Stored[] = await cluster.list(kind, namespace).catch(() => []);
  throw notFound(
    word,
    name,
    others.filter(counts).map(({ metadata }) => metadata.name),
  );
}
