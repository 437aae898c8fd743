// How the conversation in model/link/messages.ts travels over a WebSocket.
import * as z from "zod";
import { ToCoordinator, ToOperator } from "../model/link/messages.ts";

export const OPERATOR_PATH = "/v1/operator";
export const OPERATOR_SUBPROTOCOL = "usher.operator.v1";

/** The coordinator pings this often, and the operator answers each ping. */
export const OPERATOR_HEARTBEAT_MS = 1_000;
/** Either side hangs up after this much silence, which is well before a standby takes over. */
export const OPERATOR_STALE_MS = 5_000;

const Typed = z.looseObject({ type: z.string() });

export function encodeLinkMessage(message: ToCoordinator | ToOperator): string {
  return JSON.stringify(message);
}

/** Undefined for a type of message that a newer operator added. Throws on a broken frame. */
export function decodeToCoordinator(frame: Buffer): ToCoordinator | undefined {
  const message = ofKnownType(frame, ToCoordinator.options);
  return message && ToCoordinator.parse(message);
}

/** Undefined for a type of message that a newer coordinator added. Throws on a broken frame. */
export function decodeToOperator(frame: Buffer): ToOperator | undefined {
  const message = ofKnownType(frame, ToOperator.options);
  return message && ToOperator.parse(message);
}

function ofKnownType(frame: Buffer, known: readonly { shape: { type: { value: string } } }[]) {
  const message = Typed.parse(JSON.parse(frame.toString()));
  return known.some(({ shape }) => shape.type.value === message.type) ? message : undefined;
}
