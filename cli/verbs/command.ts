// The verbs that are one Command each, such as door and retire.
import type { Verb } from "../../model/command.ts";
import { connect } from "../connect.ts";
import type { TargetOptions } from "../connection.ts";
import { print } from "../output.ts";

export async function command(verb: Verb, options: TargetOptions): Promise<void> {
  const connection = await connect(options);
  print(await connection.execute(verb));
}
