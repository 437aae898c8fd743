// Changes the settings, in the copies, that would not work under Usher.
import { readFileSync } from "node:fs";
import * as yaml from "yaml";
import { mayHavePlaceholders } from "../../local/init/placeholders.ts";
import { parseSettings } from "../../local/init/settings.ts";
import { plainLines } from "../../model/manifest/saved-text.ts";
import { Port } from "../../model/resources/meta.ts";
import type { Folder, SourceFile } from "./folder.ts";
import { listOf, type Notes } from "./notes.ts";
import { SECRET_NAME } from "./sorting.ts";

export const BEDROCK_PORT_NAME = "bedrock";
const DEFAULT_BEDROCK_PORT = 19132;
const GEYSER_CONFIG = /^plugins\/geyser[^/]*\/config\.yml$/i;
const LISTENS =
  /^plugins\/([^/]*(votifier|voice|rcon|dynmap|bluemap|squaremap|geyser)|plan\b)[^/]*\.jar$/i;
const FILLED_SETTING = /^\s*["']?([\w.-]+)["']?\s*[:=] *["']?(?!(?:true|false|null)\b)[^\s"'#{[]/gm;

/** What a file is to hold in place of what it does, by its path. */
export type Edits = Map<string, string | Buffer>;

export function editServer(
  folder: Folder,
  { isEphemeral, onlineMode }: { isEphemeral: boolean; onlineMode: boolean },
  notes: Notes,
): Edits {
  const edits: Edits = new Map();
  editYaml(folder, "spigot.yml", edits, (document) => {
    if (document.getIn(["settings", "bungeecord"]) !== true) return;
    document.setIn(["settings", "bungeecord"], false);
    notes.changed("bungeecord is turned off in spigot.yml, since it would turn every player away");
  });
  const hasGlobal = folder.has("config/paper-global.yml");
  editYaml(folder, "config/paper-global.yml", edits, (document) => {
    const secret = ["proxies", "velocity", "secret"];
    if (document.hasIn(secret)) document.setIn(secret, "");
  });
  // Usher sets up forwarding in paper-global.yml, which Paper has had since 1.19.
  editYaml(folder, "paper.yml", edits, (document) => {
    const support = ["settings", "velocity-support"];
    if (hasGlobal || !document.hasIn(support)) return;
    document.setIn([...support, "enabled"], true);
    document.setIn([...support, "online-mode"], onlineMode);
    document.setIn([...support, "secret"], quoted("${CFG_FORWARDING_SECRET}"));
  });
  if (isEphemeral) closePorts(folder, edits, notes);
  return edits;
}

/** An old and a new server of an Ephemeral group run side by side. */
function closePorts(folder: Folder, edits: Edits, notes: Notes): void {
  const path = "server.properties";
  const settings = parseSettings(path, readFileSync(folder.pathTo(path)));
  for (const key of ["enable-rcon", "enable-query", "management-server-enabled"]) {
    if (
      String(settings.get([key]))
        .trim()
        .toLowerCase() !== "true"
    )
      continue;
    settings.set([key], "false");
    notes.changed(`${key} is turned off, because two servers of the group cannot share its port`);
  }
  for (const key of ["rcon.password", "management-server-secret"])
    if (settings.get([key])) settings.set([key], "");
  edits.set(path, settings.toBytes());
}

/** Lets each proxy's Geyser listen on a port of its own, behind the one that players know. */
export function editGeyser(
  folder: Folder,
  files: SourceFile[],
  javaPort: number,
  notes: Notes,
): { edits: Edits; bedrockPort?: number } {
  const edits: Edits = new Map();
  const path = files.find((file) => GEYSER_CONFIG.test(file.path))?.path;
  if (!path || folder.fileNames(/geyser.*\.jar$/i, "plugins").length === 0) return { edits };
  let bedrockPort = DEFAULT_BEDROCK_PORT;
  editYaml(folder, path, edits, (document) => {
    const replace = (key: string[], value: unknown) =>
      document.hasIn(key) && document.setIn(key, value);
    const port = Port.catch(bedrockPort).parse(Number(document.getIn(["bedrock", "port"])));
    bedrockPort = document.getIn(["bedrock", "clone-remote-port"]) === true ? javaPort : port;
    document.setIn(["bedrock", "port"], new yaml.Scalar("${CFG_PORT_BEDROCK}"));
    replace(["bedrock", "clone-remote-port"], false);
    replace(["bedrock", "address"], "127.0.0.1");
    // With this, Geyser asks the proxy where it listens.
    replace(["remote", "address"], "auto");
    // Behind the front door a proxy expects the PROXY protocol, of Geyser's connections too.
    replace(["remote", "use-proxy-protocol"], true);
    replace(["advanced", "java", "use-haproxy-protocol"], true);
    for (const key of [
      ["bedrock", "broadcast-port"],
      ["advanced", "bedrock", "broadcast-port"],
    ])
      if (document.getIn(key) === 0n) replace(key, bedrockPort);
  });
  notes.changed(
    `Geyser's port ${bedrockPort} is in expose.extraPorts, and ${path} names each proxy's own`,
  );
  return { edits, bedrockPort };
}

/** For a group whose old and new pods run side by side. */
export function noteListeners(files: SourceFile[], isProxy: boolean, notes: Notes): void {
  const jars = files
    .map(({ path }) => path)
    .filter((path) => LISTENS.test(path) && !(isProxy && /geyser/i.test(path)));
  if (jars.length === 0) return;
  const cure = isProxy ? "list the port in expose.extraPorts" : "import it without --ephemeral";
  notes.check(
    `${listOf(jars)} may listen on a port, which an old and a new pod cannot share; ${cure}`,
  );
}

/** What the settings in a template say that the admin should know. */
export function noteSettings(
  folder: Folder,
  files: SourceFile[],
  edits: Edits,
  notes: Notes,
): void {
  const secretive: string[] = [];
  for (const { path, stats } of files) {
    if (!mayHavePlaceholders(path, stats.size) || /(messages|lang|locale)/i.test(path)) continue;
    const text = edits.get(path)?.toString() ?? folder.skim(path);
    const keys = Array.from(text.replaceAll(/.*\$\{CFG_.*/g, "").matchAll(FILLED_SETTING));
    if (keys.some(([, key = ""]) => SECRET_NAME.test(key))) secretive.push(path);
    if (text.includes(`${folder.realPath}/`))
      notes.check(
        `${path} names ${folder.realPath}, so the plugin would use the old files; make that path relative`,
      );
  }
  if (secretive.length > 0)
    notes.check(
      `${listOf(secretive)} in its template may hold passwords; look before you share or commit it`,
    );
}

function editYaml(
  folder: Folder,
  path: string,
  edits: Edits,
  edit: (document: yaml.Document) => void,
): void {
  if (!folder.has(path)) return;
  folder.parse(path, (text) => {
    // A structure's seed has more digits than a number keeps.
    const options = { uniqueKeys: false, version: "1.1", intAsBigInt: true } as const;
    const document = yaml.parseDocument(plainLines(text), options);
    if (document.errors[0]) throw document.errors[0];
    const before = document.toString({ lineWidth: 0 });
    edit(document);
    const after = document.toString({ lineWidth: 0 });
    if (after !== before) edits.set(path, after);
  });
}

/** So that a secret of digits is still text once it replaces the placeholder. */
function quoted(text: string): yaml.Scalar {
  return Object.assign(new yaml.Scalar(text), { type: yaml.Scalar.QUOTE_SINGLE });
}
