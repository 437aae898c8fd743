import { plural } from "../../model/text/words.ts";
import { paint, type Screen, span, type Text, wrap } from "../terminal/text.ts";
import type { Finding, Section } from "./finding.ts";

export interface Report {
  errors: number;
  warnings: number;
  unchecked: number;
  sections: Section[];
}

export function reportOf(sections: Section[]): Report {
  const checks = sections.flatMap((section) => section.checks);
  const findings = checks.flatMap((check) => check.findings);
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const unchecked = checks.filter((check) => check.unchecked.length > 0).length;
  return { errors, warnings: findings.length - errors, unchecked, sections };
}

export function layOutReport(report: Report, screen: Screen): string[] {
  const { errors, warnings, unchecked, sections } = report;
  const counts = `${plural(errors, "error")}, ${plural(warnings, "warning")}`;
  const gaps = unchecked > 0 ? `; ${plural(unchecked, "check")} could not be made` : "";
  return [
    ...sections.flatMap((section) => [...layOutSection(section, screen), ""]),
    ...wrap(span(`${counts}${gaps}.`, "bold"), screen),
  ];
}

function layOutSection({ title, checks }: Section, screen: Screen): string[] {
  const beside = (mark: Text, text: Text) => wrap(text, screen, { first: ["  ", mark, " "] });
  const passed = checks.filter(({ status }) => status === "passed").map(({ name }) => name);
  return [
    ...wrap(span(title, "bold"), screen),
    ...(passed.length > 0 ? beside(span("✓", "green"), `passed: ${passed.join(", ")}`) : []),
    ...checks.flatMap(({ name, unchecked: [why] }) =>
      why ? beside(span("?", "dim"), span(`not checked: ${name} (${why})`, "dim")) : [],
    ),
    ...checks.flatMap(({ findings }) => findings).flatMap((one) => layOutFinding(one, screen)),
  ];
}

function layOutFinding(
  { severity, code, subject, problem, fix }: Finding,
  screen: Screen,
): string[] {
  const [mark, colour] =
    severity === "error" ? (["✗", "red"] as const) : (["!", "yellow"] as const);
  const [advice = "", ...toCopy] = fix.split("\n");
  return [
    ...wrap(
      [span(`${severity} ${code}`, colour), " ", span(subject, "bold"), "\n", problem],
      screen,
      {
        first: ["  ", span(mark, colour), " "],
      },
    ),
    ...wrap(advice, screen, { first: ["    ", span("fix:", "bold"), " "] }),
    ...toCopy.map((line) => `         ${paint(span(line, "cyan"), screen.colour)}`),
  ];
}
