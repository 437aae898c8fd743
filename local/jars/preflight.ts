import type { Entry } from "../../model/manifest/parse.ts";
import type { EmbeddedStore } from "../store/store.ts";
import type { Programs } from "./programs.ts";

/**
 * Finds the program of every group that will run once the manifest is applied. It comes before
 * anything is stored or started, so that a missing Java or a bad jar changes nothing.
 */
export async function findPrograms(
  programs: Programs,
  store: EmbeddedStore,
  manifest: Entry[],
): Promise<void> {
  const documents = manifest.map(({ document }) => document);
  const [network] = latest(
    store.all("Network"),
    documents.filter((document) => document.kind === "Network"),
  );
  const proxyGroups = latest(
    store.all("ProxyGroup"),
    documents.filter((document) => document.kind === "ProxyGroup"),
  );
  const serverGroups = latest(
    store.all("ServerGroup"),
    documents.filter((document) => document.kind === "ServerGroup"),
  );

  if (proxyGroups.length > 0) await programs.find("proxy", {});
  for (const { env = [] } of serverGroups) {
    const variables = [...(network?.defaults?.env ?? []), ...env];
    await programs.find(
      "server",
      Object.fromEntries(variables.map(({ name, value = "" }) => [name, value])),
    );
  }
}

/** The spec of each name, the manifest's in place of the stored one. */
function latest<Spec>(...lists: { metadata: { name: string }; spec: Spec }[][]): Spec[] {
  return [...new Map(lists.flat().map(({ metadata, spec }) => [metadata.name, spec])).values()];
}
