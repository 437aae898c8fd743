import { inEnglish } from "../../model/text/phrase.ts";
import { why as explain } from "../../view/why.ts";
import { connect } from "../connection/connect.ts";
import type { TargetOptions } from "../connection/connection.ts";
import { print, printJson } from "../terminal/output.ts";

export async function why(
  group: string,
  options: TargetOptions & { output?: "json" },
): Promise<void> {
  const connection = await connect(options);
  const [view, players] = await Promise.all([connection.view(), connection.players()]);
  const items = explain(group, view, players, Date.now()).map(inEnglish);
  if (options.output === "json") printJson({ items });
  else for (const paragraph of items) print(paragraph);
}
