import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Verb } from "../../model/api/verbs.ts";
import { ERROR_STATUS } from "../../model/errors.ts";

const page = readFileSync("docs/api.md", "utf8");

test("the manual lists every error code with its status, and no other", () => {
  const rows = page.matchAll(/^\| `(\w+)` +\| (\d{3}) /gm);
  const listed = Array.from(rows, ([, code, status]) => [code, Number(status)]);
  expect(Object.fromEntries(listed)).toEqual(ERROR_STATUS);
});

test("the manual lists every route, and no other", () => {
  const listed = Array.from(page.matchAll(/^\| `([A-Z]+ \/\S+)`/gm), ([, route]) => route);
  const served = Object.entries(
    JSON.parse(readFileSync("docs/openapi.json", "utf8")).paths,
  ).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(listed).toEqual(served);
});

test("the manual names every verb", () => {
  for (const { shape } of Verb.options) expect(page).toContain(`\`${shape.verb.value}\``);
});

test("the manual's Java is the class that the SDK's tests play a round with", () => {
  const file = "velocity-plugin/server-sdk/src/test/java/cloud/usher/server/Round.java";
  expect(readFileSync(file, "utf8")).toContain(/```java\n(.+?)```/s.exec(page)[1]);
});
