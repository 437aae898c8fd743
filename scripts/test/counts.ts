// How many tests passed, and what the others said, from the reports of the programs that ran them.
import * as z from "zod";

const Failure = z.object({ name: z.string(), error: z.string() });
export type Failure = z.infer<typeof Failure>;

export const Counts = z.object({ passed: z.int(), skipped: z.int(), failures: z.array(Failure) });
export type Counts = z.infer<typeof Counts>;

export function sum(all: Counts[]): Counts {
  const total = (key: "passed" | "skipped") =>
    all.reduce((count, counts) => count + counts[key], 0);
  const failures = all.flatMap((counts) => counts.failures);
  return { passed: total("passed"), skipped: total("skipped"), failures };
}

/** A check with no tests counts as one. So does a failure that is no test's, such as a crash. */
export function withExit(failure: Failure | undefined, tests?: Counts): Counts {
  const counts = tests ?? { passed: failure ? 0 : 1, skipped: 0, failures: [] };
  return failure && counts.failures.length === 0 ? { ...counts, failures: [failure] } : counts;
}

/** Gradle writes one file, with one suite, for each class. */
export function countJUnit(xml: string): Counts {
  const [suite] = tagsIn(xml, "testsuite");
  const read = (name: string) => {
    const value = suite?.attribute(name);
    if (value === undefined) throw new Error(`a JUnit report has no count of ${name}`);
    return Number(value);
  };
  const failures = tagsIn(xml, "testcase").flatMap(({ attribute, rest }) =>
    [...tagsIn(rest, "failure"), ...tagsIn(rest, "error")].slice(0, 1).map((failure) => ({
      name: `${attribute("classname")} > ${attribute("name")}`,
      error: failure.attribute("message") ?? "",
    })),
  );
  const skipped = read("skipped");
  return { passed: read("tests") - failures.length - skipped, skipped, failures };
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** Each opening tag of that name, with the text from there to the next. */
function tagsIn(xml: string, tag: string) {
  const pieces = xml.replaceAll(/<!\[CDATA\[.*?]]>/gs, "").split(new RegExp(`<${tag}(?=\\s)`));
  return pieces.slice(1).map((rest) => ({
    rest,
    attribute: (name: string) =>
      new RegExp(`^(?:"[^"]*"|[^">])*?\\s${name}="([^"]*)"`)
        .exec(rest)?.[1]
        ?.replaceAll(/&#(\d+);|&(\w+);/g, (whole, code?: string, entity = "") =>
          code ? String.fromCodePoint(Number(code)) : (ENTITIES[String(entity)] ?? whole),
        ),
  }));
}
