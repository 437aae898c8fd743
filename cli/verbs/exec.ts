import pLimit from "p-limit";
import { CommandLine, type ExecResult, membersNamed } from "../../model/api/console.ts";
import { UsherError } from "../../model/errors.ts";
import { connect } from "../connection/connect.ts";
import type { Connection, TargetOptions } from "../connection/connection.ts";
import type { OutputOptions } from "../declarations/options.ts";
import { complain, printJson, printUnwrapped } from "../terminal/output.ts";
import { span } from "../terminal/text.ts";

const AT_ONCE = 200;

export async function exec(
  name: string,
  command: string,
  { output }: OutputOptions,
  target: TargetOptions,
): Promise<void> {
  const results = await runOn(name, command, await connect(target), (result) => {
    if (!output) showResult(result, name);
  });
  if (output) printJson(results);
  if (results.some(({ error }) => error)) process.exitCode = 1;
}

/** With a request for each member, so that one that hangs holds up no other's reply. */
export async function runOn(
  name: string,
  command: string,
  connection: Connection,
  onResult: (result: ExecResult) => void,
): Promise<ExecResult[]> {
  const [problem] = CommandLine.safeParse(command).error?.issues ?? [];
  if (problem) throw new UsherError("BadRequest", `the command ${problem.message}`);
  const members = await consolesAt(name, connection);
  if (members.length === 0) throw new UsherError("WrongPhase", `${name} has nothing running`);
  const results = await pLimit(AT_ONCE).map(members, async (member) => {
    const own = await connection.exec(member, command).catch((error: unknown) => {
      if (!(error instanceof UsherError) || error.code === "Forbidden") throw error;
      return [{ name: member, error: { code: error.code, message: error.message } }];
    });
    own.forEach(onResult);
    return own;
  });
  return results.flat();
}

export async function consolesAt(name: string, connection: Connection): Promise<string[]> {
  const { proxyGroups, serverGroups } = await connection.view();
  const members = [
    ...proxyGroups.flatMap(({ proxies }) => proxies),
    ...serverGroups.flatMap(({ servers }) => servers),
  ];
  return membersNamed(name, members, [...proxyGroups, ...serverGroups]).map((one) => one.name);
}

/** A member of a group is named before each line. */
export function showResult({ name, reply = "", error }: ExecResult, asked: string): void {
  if (error)
    return complain(
      name === asked ? `usher: ${error.message}` : `${name}  ${error.message}`,
      "red",
    );
  if (name === asked) return reply ? printUnwrapped(reply) : undefined;
  for (const line of reply.split("\n"))
    printUnwrapped([span(`${name}  `, "dim"), reply ? line : span("done", "dim")]);
}
