// Every command passes through here: its permission is checked, its handler runs, and it is recorded.
import { checkPermission, describeActor } from "../../model/api/caller.ts";
import {
  type Action,
  type Command,
  isStoredVerb,
  type StoredVerb,
  VERBS,
} from "../../model/api/verbs.ts";
import { UsherError } from "../../model/errors.ts";
import type { Incident } from "../../model/link/messages.ts";
import { withChecksums } from "../../model/manifest/named-content.ts";
import { type Entry, parseManifest } from "../../model/manifest/parse.ts";
import type { Logger } from "../../runtime/logger.ts";
import { exec } from "./exec.ts";
import type { Asked, Context, Done } from "./handler.ts";
import { alert, kick, send, sendFrom } from "./players.ts";
import { wake } from "./wake.ts";

type LiveVerb = Exclude<Action, StoredVerb>["verb"];
type Handler<Name extends LiveVerb> = (
  action: Asked<Name>,
  context: Context,
) => object | Promise<object>;

const HANDLERS = {
  send,
  sendFrom,
  kick,
  alert,
  exec,
  wake,
  allocate({ request }, context) {
    const { allocator } = context.network();
    // Until a new operator has spoken, a repeat could miss its server and be refused for good.
    context.checkOperator();
    return allocator.allocate(request, describeActor(context.actor));
  },
  apply: (manifest, context) =>
    context.resources().apply(entriesOf(manifest), describeActor(context.actor)),
  delete: ({ kind, name }, context) => context.resources().delete({ kind, name }),
} satisfies { [Name in LiveVerb]: Handler<Name> };

export type ResultOf<Name extends Action["verb"]> = Name extends LiveVerb
  ? Awaited<ReturnType<(typeof HANDLERS)[Name]>>
  : Done;

export interface Audit {
  log: Logger;
  report(incident: Incident): void;
}

export async function dispatch<Given extends Action>(
  { namespace, actor, action }: Command<Given>,
  context: Context,
  audit: Audit,
): Promise<ResultOf<Given["verb"]>> {
  const fields = { namespace, actor: describeActor(actor), verb: action.verb };
  try {
    checkPermission(actor, VERBS[action.verb].permission);
    const result = await handle(action, context);
    audit.log.debug(fields, "command done");
    const { event }: Partial<Done> = result;
    if (event) {
      const message = `${fields.actor} ${event.text}`;
      audit.report({ namespace, proxyGroup: "", type: "Normal", reason: event.reason, message });
    }
    return result as ResultOf<Given["verb"]>;
  } catch (error) {
    if (error instanceof UsherError)
      audit.log.debug({ ...fields, code: error.code }, "command refused");
    throw error;
  }
}

async function handle(action: Action, context: Context): Promise<object> {
  if (isStoredVerb(action)) return { message: await context.store(action) };
  return (HANDLERS[action.verb] as Handler<LiveVerb>)(action, context);
}

export function entriesOf({ sources, checksums }: Omit<Asked<"apply">, "verb">): Entry[] {
  return withChecksums(parseManifest(sources), checksums);
}
