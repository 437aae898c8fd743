import { inEnglish } from "../../model/text/phrase.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import { isCommand, why as explain } from "../../view/why.ts";
import { connect } from "../connection/connect.ts";
import type { TargetOptions } from "../connection/connection.ts";
import { print, printJson, printUnwrapped } from "../terminal/output.ts";

export async function why(
  group: string,
  options: TargetOptions & { output?: "json" },
): Promise<void> {
  const connection = await connect(options);
  const [view, players] = await Promise.all([connection.view(), connection.players()]);
  const byServer = MultiMap.of(players, ({ server }) => server);
  const namesOn = (server: string) => Array.from(byServer.get(server), ({ name }) => name);
  const paragraphs = explain(group, view, namesOn, Date.now());
  if (options.output === "json") return printJson({ items: paragraphs.map(inEnglish) });
  for (const paragraph of paragraphs)
    (isCommand(paragraph) ? printUnwrapped : print)(inEnglish(paragraph));
}
