// Holds the translators' list to the code. After changing a line, run this file with --update.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { WaitReason } from "../api/wait.ts";

/** A file, or all the sources under a folder. */
function read(path: string): string {
  if (!statSync(path).isDirectory()) return readFileSync(path, "utf8");
  const names = readdirSync(path).filter((name) => !name.endsWith(".test.ts"));
  return names.map((name) => read(`${path}/${name}`)).join("\n");
}

const TYPESCRIPT = ["coordinator", "model", "operator", "view"].map(read).join("\n");
const AGENT = "velocity-plugin/core/src/main/java/cloud/usher/agent";

type Message = [key: string, english: string];

/** Calls whose first two arguments are a key and its English, which may be in a constant. */
function calls(name: string, prefix: string, source: string): Message[] {
  const call = new RegExp(String.raw`\b${name}\s*"([\w.-]+)",\s*(?:"(.*?)"|(\w+))\s*[,)]`, "g");
  return Array.from(source.matchAll(call), ({ 1: key, 2: english, 3: constant, index }) => {
    if (english !== undefined) return [prefix + key, english];
    const values = source
      .slice(0, index)
      .matchAll(new RegExp(String.raw`\b${constant} =\s*"(.*)";`, "g"));
    return [prefix + key, [...values].at(-1)![1]];
  });
}

function messages(): Message[] {
  const members = read("view/why-members.ts");
  const stays = /const STAYS.*?\n};/s.exec(members)![0].matchAll(/(\w+): "(.*)"/g);
  const kinds = TYPESCRIPT.matchAll(/\bnotFound\(\s*"(.*?)"/g);
  return [
    ...calls(String.raw`phrase\(`, "usher.", TYPESCRIPT),
    ...calls(String.raw`say\(`, "usher.why.", read("view")),
    ...calls(String.raw`refused\(`, "usher.refused.", read("operator/commands")),
    ...Array.from(stays, ([, reason, english]): Message => [`usher.why.stays.${reason}`, english]),
    ...Array.from(kinds, ([, kind]): Message => [
      `usher.unknown.${kind.toLowerCase().replaceAll(" ", "-")}`,
      `no ${kind} is named '%s'`,
    ]),
    ...WaitReason.options.map((reason): Message => [`usher.wait.${reason}`, "%s"]),
    ...calls(String.raw`of\(`, "usher.", read(`${AGENT}/Text.java`)),
    // Velocity and the game translate their own.
    ...calls(String.raw`new Text\(`, "", read(AGENT)).filter(([key]) => key.startsWith("usher.")),
    ...calls(String.raw`say\(`, "usher.command.", read(`${AGENT}/command`)),
    ...calls(String.raw`refuse\(\s*asked,\s*"\w+",`, "usher.request.", read(`${AGENT}/session`)),
  ];
}

/** As Java's MessageFormat reads it from a properties file. */
function asProperty([key, english]: Message): string {
  let next = 0;
  const value = english.replaceAll("'", "''").replaceAll("%s", () => `{${next++}}`);
  return `${key}=${value.replace(/^ /, "\\ ")}\n`;
}

test("docs/messages.properties lists every key with its English", async () => {
  const lines = [...new Set(messages().map(asProperty))].sort();
  const heading = "# What Usher says to players. See commands.md for how to translate it.\n";
  await expect(heading + lines.join("")).toMatchFileSnapshot("../../docs/messages.properties");
});

test("no key stands for two sentences", () => {
  const english = new Map(messages());
  expect(messages().filter(([key, text]) => english.get(key) !== text)).toEqual([]);
});

test("docs/commands.md has every verb of /cloud", () => {
  const verbs = (pattern: RegExp, path: string) =>
    Array.from(read(path).matchAll(pattern), ([, verb]) => verb);
  const documented = verbs(/^\| `\/cloud (\w+)/gm, "docs/commands.md");
  expect(documented).toContain("unretire");
  expect(documented).toEqual(verbs(/new Verb\(\s*"(\w+)"/g, `${AGENT}/command/Verbs.java`));
});
