import { MAX_YAML_TOKENS } from "../../model/limits.ts";
import { type Document, DocumentIndex } from "../../model/manifest/documents.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import { countTokens, tooManyTokens } from "../../model/manifest/yaml.ts";
import { renderServerConfig, renderVelocityConfig } from "../../operator/render/config.ts";
import { readOverlay } from "../../operator/render/overlay.ts";
import { Refusal } from "../../operator/render/refusal.ts";

/**
 * Renders each group whose overlay is in the same manifest, and lists what the operator would
 * refuse. An overlay that is not there may be stored already, so it is left to the operator.
 */
export function overlayProblems(entries: Entry[]): string[] {
  const documents = new DocumentIndex();
  for (const { document } of entries) documents.add(document);
  // Nothing in a server group's own spec can spoil an overlay that suits another.
  const suitServers = new Set<Document>();
  let tokens = 0;
  const problems: string[] = [];
  for (const { document: group, at } of entries) {
    if (group.kind !== "ProxyGroup" && group.kind !== "ServerGroup") continue;
    const { name = "" } = group.spec.configOverlay ?? {};
    const overlay = documents.find("ConfigMap", { name, namespace: group.metadata.namespace });
    if (overlay?.kind !== "ConfigMap") continue;
    const configMaps = new Map([[name, overlay]]);
    const complain = (message: string) => problems.push(at(["spec", "configOverlay"], message));
    try {
      if (group.kind === "ProxyGroup") renderVelocityConfig(group, configMaps);
      else if (!suitServers.has(overlay)) {
        readOverlay(group, configMaps, "paper-global.yml", (text) => {
          tokens += countTokens(text);
        });
        if (tokens > MAX_YAML_TOKENS) {
          complain(tooManyTokens("the overlays"));
          break;
        }
        renderServerConfig(group, configMaps, true);
        suitServers.add(overlay);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complain(error.message.replace(/^configOverlay/, "ConfigMap"));
    }
  }
  return problems;
}
