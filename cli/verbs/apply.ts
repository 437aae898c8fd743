import { describeDeadEnds, lockedOut } from "../../view/dead-ends.ts";
import { UsherError } from "../../model/errors.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import { connect } from "../connection/connect.ts";
import type { Connection, TargetOptions } from "../connection/connection.ts";
import { readSources } from "../manifest/files.ts";
import { checkManifest, checkNamespaces, warnOfInertFields } from "../manifest/check.ts";
import { print, warn } from "../terminal/output.ts";

export async function apply(options: TargetOptions & { file: string[] }): Promise<void> {
  const sources = await readSources(options.file);
  // A bad manifest is the first thing to tell, whether or not a network is running.
  const entries = checkManifest(sources);
  checkNamespaces(entries, options);
  const connection = await connect(options);
  const { items, warnings } = await connection.apply({ sources, entries });
  for (const { resource, result } of items) print(`${resource} ${result}`);
  for (const line of warnings) warn(line);
  warnOfInertFields(entries);
  for (const namespace of namespacesWithGroups(entries, connection))
    await warnOfDeadEnds(connection.inNamespace(namespace));
}

function namespacesWithGroups(entries: Entry[], { namespace }: Connection): Set<string> {
  return new Set(
    entries
      .filter(({ document: { kind } }) => kind === "ProxyGroup" || kind === "ServerGroup")
      .map(({ document }) => document.metadata.namespace ?? namespace),
  );
}

async function warnOfDeadEnds(connection: Connection): Promise<void> {
  try {
    const [proxyGroups, serverGroups] = await Promise.all([
      connection.list("ProxyGroup"),
      connection.list("ServerGroup"),
    ]);
    for (const line of describeDeadEnds({ proxyGroups, serverGroups })) warn(line);
    for (const name of lockedOut({ proxyGroups, serverGroups }))
      warn(`${name} turns new players away: none of its fallbacks can take them`);
  } catch (error) {
    // The manifest is stored, so a role that may write and not list has not failed.
    if (!(error instanceof UsherError)) throw error;
    warn(`the fallbacks could not be checked: ${error.message}`);
  }
}
