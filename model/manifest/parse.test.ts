import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UsherError } from "../errors.ts";
import {
  MAX_ALIASES,
  MAX_MANIFEST_BYTES,
  MAX_NESTING,
  MAX_PROBLEMS,
  MAX_YAML_TOKENS,
} from "../limits.ts";
import { parseManifest } from "./parse.ts";

const HUB = `apiVersion: usher.cloud/v1alpha1
kind: ServerGroup
metadata:
  name: hub
spec:
  networkRef: { name: main }
  image: itzg/minecraft-server
  maxPlayers: 20
  replicas: 1
`;

const LISTED = `apiVersion: v1
items:
- apiVersion: usher.cloud/v1alpha1
  kind: ServerGroup
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"usher.cloud/v1alpha1","kind":"ServerGroup"}
    creationTimestamp: "2026-01-01T00:00:00Z"
    managedFields:
    - fieldsV1: { "f:spec": { .: {} } }
    name: hub
    ownerReferences: [{ kind: Application, name: network }]
    resourceVersion: "812"
  spec:
    image: itzg/minecraft-server
    maxPlayers: 20
    networkRef: { name: main }
    replicas: 1
  status: { replicas: 1 }
kind: List
metadata:
  resourceVersion: ""
`;

const read = (text) => parseManifest([{ file: "f.yaml", text }]).map(({ document }) => document);

function problemsOf(text): string[] {
  try {
    read(text);
    return [];
  } catch (error) {
    if (!(error instanceof UsherError)) throw error;
    return error.message.split("\n");
  }
}

describe("a good manifest", () => {
  test("gets its defaults", () => {
    expect(read(HUB)[0].spec).toMatchObject({
      type: "Ephemeral",
      update: { strategy: "RollingUpdate", maxUnavailable: 1 },
      drain: { timeoutSeconds: 60 },
    });
  });

  test.each([
    ["with empty documents and comments", `---\n# The hub\n---\n${HUB}---\n`],
    ["with Windows line ends and a byte order mark", `\uFEFF${HUB.replaceAll("\n", "\r\n")}`],
    ["with carriage returns alone", `# The hub\n${HUB}`.replaceAll("\n", "\r")],
    ["with a merge key", HUB.replace("replicas: 1", "<<: { replicas: 1 }")],
    [
      "with what the store adds",
      `${HUB.replace("name: hub", "name: hub\n  uid: abc")}status: { replicas: 1 }`,
    ],
    ["as JSON", JSON.stringify(read(HUB)[0])],
    ["as JSON that is indented with tabs", JSON.stringify(read(HUB)[0], undefined, "\t")],
    ["with a heading that has nothing under it", HUB.replace("name: hub", "name: hub\n  labels:")],
    ["as `kubectl get` lists it", LISTED],
    ["as `usher get` lists it", JSON.stringify({ items: read(HUB) })],
  ])("reads the same %s", (_, text) => {
    expect(read(text)).toEqual(read(HUB));
  });

  const arena = HUB.replace("hub", "arena");
  const both = read(`${HUB}---\n${arena}`);

  test.each([
    ["files with byte order marks that were joined", `\uFEFF${HUB}\uFEFF---\n\uFEFF${arena}`],
    ["the objects that jq prints", both.map((one) => JSON.stringify(one, null, 2)).join("\n")],
  ])("may be %s", (_, text) => {
    expect(read(text)).toEqual(both);
  });
});

describe("a problem names its line, its field and what is allowed", () => {
  test.each([
    ["maxPlayers: 20", "maxPlayers: 0", "8: spec.maxPlayers: must be at least 1, not 0"],
    ["maxPlayers: 20", "maxPlayers: 1.5", "8: spec.maxPlayers: must be a whole number, not 1.5"],
    ["maxPlayers: 20", "maxPlayers:", "8: spec.maxPlayers: must be a number, not empty"],
    ["  maxPlayers: 20\n", "", "5: spec.maxPlayers: is required, and must be a number"],
    ["{ name: main }", "main", '6: spec.networkRef: must be a mapping, not "main"'],
    ["itzg/minecraft-server", '""', "7: spec.image: must not be empty"],
    [
      "name: hub",
      "name: Hub",
      "4: metadata.name: must be lower-case letters, digits and '-', starting with a letter",
    ],
    ["kind:", "knid:", "1: kind: is required; knid is not a field; did you mean kind?"],
    [
      "ServerGroup",
      "ServerGroups",
      '2: kind: must be one of Network, ProxyGroup, ServerGroup, Allocation, ConfigMap, Secret, not "ServerGroups"; did you mean ServerGroup?',
    ],
    ["v1alpha1", "v1", '1: apiVersion: must be usher.cloud/v1alpha1, not "usher.cloud/v1"'],
    [
      "ServerGroup",
      "Pod",
      '2: kind: must be one of Network, ProxyGroup, ServerGroup, Allocation, ConfigMap, Secret, not "Pod"',
    ],
  ])("%j written as %j", (good, bad, problem) => {
    expect(problemsOf(HUB.replace(good, bad))).toEqual([`f.yaml:${problem}`]);
  });

  test.each([
    ["type: Static", '10: spec.type: must be one of Ephemeral, Persistent, OnDemand, not "Static"'],
    [
      "routing: { strategy: fill }",
      '10: spec.routing.strategy: must be one of Spread, Fill, not "fill"; did you mean Fill?',
    ],
    ["scalling: {}", "10: spec.scalling: is not a field; did you mean scaling?"],
    [
      "drain: { why: 1 }",
      "10: spec.drain.why: is not a field; the fields here are timeoutSeconds, nodeGraceSeconds",
    ],
    [
      "update: { maxSurge: 0% }",
      "10: spec.update.maxSurge: must be at least 1, or a percentage from 1% to 100%",
    ],
    [
      "env:\n  - name: A\n  - name: VERSION\n    value: 1.21",
      "13: spec.env[1].value: must be text, not 1.21; put it in quotes",
    ],
  ])("%j added", (line, problem) => {
    expect(problemsOf(`${HUB}  ${line}\n`)).toEqual([`f.yaml:${problem}`]);
  });
});

test("a problem in a List has the line of its item's field", () => {
  expect(problemsOf(LISTED.replace("replicas: 1", "replicsa: 1"))).toContain(
    "f.yaml:19: spec.replicsa: is not a field; did you mean replicas?",
  );
});

test("every document's problems are listed, by their line in the file", () => {
  const bad = HUB.replace("replicas: 1", "replicas: -1");
  expect(problemsOf([bad, HUB, "- a list"].join("---\n"))).toEqual([
    "f.yaml:9: spec.replicas: must be at least 0, not -1",
    "f.yaml:21: the document: must be a mapping, not a list",
  ]);
});

test.each([
  ["a tab", HUB.replace("  image", "\timage"), 7],
  ["a key given twice", `${HUB}  replicas: 2\n`, 10],
  ["an alias with no anchor", `${HUB}  env: *shared\n`, 10],
  ["an alias inside its own anchor", `${HUB}  podTemplate: { spec: &pod { pod: *pod } }\n`, 10],
])("%s is one problem of syntax", (_, text, line) => {
  expect(problemsOf(text)).toEqual([expect.stringContaining(`f.yaml:${line}: not valid YAML: `)]);
});

test("a no-break space that breaks the syntax is named, since it cannot be seen", () => {
  expect(problemsOf(HUB.replace("image: ", "image:\u00A0"))).toEqual([
    "f.yaml:7: not valid YAML: there is a no-break space (U+00A0) where a plain one belongs",
  ]);
});

test("a resource may appear once in a namespace, whether or not it names it", () => {
  const within = (namespace) => HUB.replace("name: hub", `name: hub\n  namespace: ${namespace}`);
  const twice = ["f.yaml:14: metadata.name: servergroup/hub appears twice"];
  expect(problemsOf(`${HUB}---\n${HUB}`)).toEqual(twice);
  expect(problemsOf(`${HUB}---\n${within("a")}`)).toEqual(twice);
  expect(problemsOf(`${within("a")}---\n${within("b")}`)).toEqual([]);
});

test("a manifest with nothing in it is refused", () => {
  expect(problemsOf("# Nothing yet\n")).toEqual(["f.yaml: holds no resources"]);
});

describe("a limit", () => {
  const inPod = (value) => `${HUB}  podTemplate: { spec: { x: ${value} } }\n`;
  const nested = (levels, inner = "1") => "[".repeat(levels) + inner + "]".repeat(levels);
  const aliases = (count) => `[&a a${", *a".repeat(count - 1)}]`;
  const doubling = (first, next) =>
    `[&a0 ${first}, ${Array.from({ length: 60 }, (_, at) => `&a${at + 1} ${next(`*a${at}`)}`).join()}]`;
  /** The document, its spec, the template and the template's spec. */
  const room = MAX_NESTING - 4;

  test.each([
    ["nesting", inPod(nested(room))],
    ["aliases", inPod(aliases(MAX_ALIASES))],
    ["size", `${HUB}#`.padEnd(MAX_MANIFEST_BYTES, "#")],
  ])("on %s may be reached", (_, text) => {
    expect(problemsOf(text)).toEqual([]);
  });

  const tooDeep = ":10: is nested more than 100 levels deep";
  const tooLong = ":10: makes the manifest longer than 400,000 YAML tokens";
  const tooMuch = ":10: has aliases that stand for over 4 MiB";

  test.each([
    ["one level too many", inPod(nested(room + 1)), tooDeep],
    ["a million levels", inPod(nested(1_000_000)), tooDeep],
    ["a million levels of a block", `${HUB}${"- ".repeat(1_000_000)}`, tooDeep],
    ["levels that an alias adds", inPod(`[&a ${nested(60)}, ${nested(60, "*a")}]`), tooDeep],
    ["one alias too many", inPod(aliases(MAX_ALIASES + 1)), ":10: has more than 2000 anchors"],
    ["lists that double", inPod(doubling("[]", (last) => `[${last}, ${last}]`)), tooMuch],
    ["long text, many times", inPod(`[&a ${"a".repeat(5_000)}${", *a".repeat(1_000)}]`), tooMuch],
    ["a long flow list", inPod(`[${"a,".repeat(MAX_YAML_TOKENS / 2)}]`), tooLong],
    ["many lines of one text", inPod(`'${"\n    ".repeat(MAX_YAML_TOKENS)}'`), tooLong],
    ["many escapes", inPod(`"${"\\q".repeat(MAX_YAML_TOKENS)}"`), tooLong],
    [
      "merges of merges",
      inPod(`${"{<<: ".repeat(50)}{a: ${"a".repeat(100_000)}}${"}".repeat(50)}`),
      tooMuch,
    ],
    ["a list as a key", inPod("{[a]: b}"), ":10: has a list or a mapping where a key belongs"],
    ["an ordered map", inPod("!!omap [a: 1]"), ":10: not valid YAML: !!omap is not supported"],
    ["one byte too many", HUB.padEnd(MAX_MANIFEST_BYTES + 1), ": makes the manifest longer than"],
  ])("refuses %s", (_, text, problem) => {
    expect(problemsOf(text)).toEqual([expect.stringContaining(`f.yaml${problem}`)]);
  });

  test("on tokens holds for the files of a command together, and names the first past it", () => {
    const text = inPod(`'${"\n    ".repeat(MAX_YAML_TOKENS / 2)}'`);
    const sources = ["a", "b", "c"].map((file) => ({ file, text: text.replace("hub", file) }));
    expect(() => parseManifest(sources)).toThrow(/^b:10: makes the manifest longer [^\n]*$/);
  });

  test("shortens a long key in a problem", () => {
    const [problem] = problemsOf(`${HUB}  ? ${"a".repeat(5_000)}\n`);
    expect(problem).toMatch(/^f\.yaml:10: spec\.a{317}…: is not a field/);
  });

  test("ends a long list of problems", () => {
    const fields = Array.from({ length: 1_000 }, (_, at) => `  field${at}: 1\n`);
    expect(problemsOf(HUB + fields.join("")).slice(MAX_PROBLEMS)).toEqual([
      "at most 100 problems are listed",
    ]);
  });
});

test("however a manifest is mangled, each problem is a line that names the file", () => {
  const noise = fc.string({ unit: fc.constantFrom(...":-[]{}&*!|>'\"#\n\t a1".split("")) });
  const mangling = fc.property(fc.nat(HUB.length), fc.nat(20), noise, (at, cut, inserted) => {
    for (const problem of problemsOf(HUB.slice(0, at) + inserted + HUB.slice(at + cut)))
      expect(problem).toMatch(/^f\.yaml:/);
  });
  fc.assert(mangling, { seed: 1, numRuns: 1_000 });
});
