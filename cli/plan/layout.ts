// Lays a plan out for a screen.
import type { FieldChange, FileChanges, GroupPreview, Preview } from "../../model/api/preview.ts";
import { oneLine } from "../../model/text/words.ts";
import { type Screen, span, type Style, type Text, wrap } from "../terminal/text.ts";
import {
  describeAction,
  describeAhead,
  describeDeadline,
  describeLockout,
  describeOutcome,
  describeRace,
  describeTotals,
  describeUncounted,
} from "./wording.ts";

type Line = [margin: Text, text: Text];

const RESULTS: Record<
  Preview["resources"][number]["result"],
  [mark: string, words: string, Style]
> = {
  created: ["+ ", "would be created", "green"],
  configured: ["~ ", "would be configured", "yellow"],
  unknown: ["? ", "cannot be compared", "yellow"],
  unchanged: ["  ", "unchanged", "dim"],
};
/** Of each kind of change. `-o json` has them all. */
const NAMED_FILES = 10;
const INDENT = "     ";

export function layOutPreview(preview: Preview, screen: Screen): string[] {
  const { resources, groups, withoutRoll, notes } = preview;
  const section = (title: string, style: Style, belongs: (group: GroupPreview) => boolean) =>
    titled(span(title, style), groups.filter(belongs).flatMap(groupLines));
  const blocks: Line[][] = [
    resources.map(({ resource, result }): Line => {
      const [mark, words, style] = RESULTS[result];
      return [span(mark, style), span(`${resource} ${words}`, style)];
    }),
    section("Refused, so its pods stay as they are", "red", ({ refusal }) => refusal !== undefined),
    section("Rolls, in this order", "bold", ({ step }) => step !== undefined),
    section(
      "Stale, but held up",
      "yellow",
      ({ step, replaces }) => step === undefined && replaces.length > 0,
    ),
    titled("Without a roll", [
      ...withoutRoll.map((change): Line => ["  ", changeText(change)]),
      ...groups
        .filter(({ refusal, replaces }) => !refusal && replaces.length === 0)
        .flatMap(groupLines),
    ]),
    notes.map((note): Line => [span("note: ", "yellow"), note]),
    [["", span(describeTotals(preview), "bold")]],
    preview.lockedOut.length > 0 ? [["", span(describeLockout(preview), "red")]] : [],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .flatMap((lines) => ["", ...lines.flatMap(([first, text]) => wrap(text, screen, { first }))])
    .slice(1);
}

function titled(title: Text, lines: Line[]): Line[] {
  return lines.length > 0 ? [["", span(title, "bold")], ...lines] : [];
}

function groupLines(group: GroupPreview): Line[] {
  const { name, step, stage, causes, wait, ahead, outcomes, uncounted } = group;
  const detail = (label: string, texts: Text[]) =>
    texts.map((text, index): Line => [
      [INDENT, span((index === 0 ? label : "").padEnd(9), "dim")],
      text,
    ]);
  const staged = step !== undefined && stage !== 0 ? `, in stage ${stage}` : "";
  return [
    [
      step === undefined ? "  " : `  ${step}. `,
      [span(name, "cyan"), group.refusal ? ": " : " ", describeAction(group), staged],
    ],
    ...detail("because", causes.map(changeText)),
    ...detail("files", group.files ? fileLines(group.files) : []),
    ...detail("waits", wait ? [ahead ? describeAhead(ahead) : wait.message] : []),
    ...detail("first", group.checks ?? []),
    ...detail("players", [
      ...outcomes.map((outcome) => [
        describeOutcome(outcome, group),
        outcome.disconnected
          ? ["; ", span(describeDeadline(outcome.disconnected, group), "red")]
          : "",
        outcome.dueBy ? ["; ", span(describeRace(outcome.dueBy, group), "yellow")] : "",
      ]),
      ...(uncounted.length > 0 ? [span(describeUncounted(group), "yellow")] : []),
    ]),
  ];
}

function fileLines({ added, changed, removed }: FileChanges): Text[] {
  const some = (paths: string[], mark: string, style: Style) => {
    const rest = paths.length - NAMED_FILES;
    const lines = rest > 1 ? [...paths.slice(0, NAMED_FILES), `and ${rest} more`] : paths;
    return lines.map((line) => span(`${mark} ${oneLine(line)}`, style));
  };
  return [
    ...some(added, "+", "green"),
    ...some(changed, "~", "yellow"),
    ...some(removed, "-", "red"),
  ];
}

function changeText({ resource, field, change, from, to }: FieldChange): Text {
  const subject = [span(resource, "dim"), ` ${field}`];
  if (from === undefined && to === undefined) return [subject, ` is ${change}`];
  return [subject, ": ", span(shown(from), "red"), " -> ", span(shown(to), "green")];
}

function shown(value: unknown): string {
  if (value === undefined) return "(unset)";
  const text = typeof value === "string" && /^\S+$/.test(value) ? value : JSON.stringify(value);
  return text.replace(/(?<="sha256":"[0-9a-f]{8})[0-9a-f]{56}/g, "");
}
