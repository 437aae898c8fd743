// The verbs that are one Command each, such as door and retire.
import type { Verb } from "../../model/api/verbs.ts";
import { connect } from "../connection/connect.ts";
import type { TargetOptions } from "../connection/connection.ts";
import { print } from "../terminal/output.ts";
import { confirm, strandedBy } from "./strandings.ts";

export async function command(
  verb: Verb,
  options: TargetOptions,
  { asks = false } = {},
): Promise<void> {
  const connection = await connect(options);
  const cost = asks && (await strandedBy(verb, connection));
  if (cost) await confirm(cost);
  print(await connection.execute(verb));
}
