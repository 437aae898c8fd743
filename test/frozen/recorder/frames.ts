// A frame for every kind of message in agent.proto, with every field set.
import protobuf from "protobufjs";
import { encodeAgentMessage, encodeCoordinatorMessage } from "../../../agent-protocol/messages.ts";

const root = protobuf.loadSync("agent-protocol/agent.proto").resolveAll();

/** No two fields of a message have one value, so two that swap their numbers are noticed. */
function valueOf({ name, id, type, resolvedType }, depth: number) {
  if (resolvedType?.values) return Math.max(...Object.values(resolvedType.values));
  if (resolvedType) return kindsOf(resolvedType, depth + 1)[0].message;
  return { string: `${name} é`, uint32: 1_000 + id, bool: true }[type];
}

function fieldOf(field, depth: number) {
  if (field.map) return { key: valueOf(field, depth) };
  if (!field.repeated) return valueOf(field, depth);
  return field.resolvedType === field.parent && depth > 3 ? undefined : [valueOf(field, depth)];
}

function kindsOf(type: protobuf.Type, depth: number): { name: string; message: object }[] {
  const body = type.oneofs?.["body"]?.fieldsArray ?? [];
  const rest = Object.fromEntries(
    type.fieldsArray
      .filter((field) => !body.includes(field))
      .map((field) => [field.name, fieldOf(field, depth)]),
  );
  if (body.length === 0) return [{ name: "", message: rest }];
  return body.flatMap((field) =>
    (field.resolvedType
      ? kindsOf(field.resolvedType, depth + 1)
      : [{ name: "", message: valueOf(field, depth) }]
    ).map(({ name, message }) => ({
      name: `${field.name} ${name}`.trim(),
      message: { ...rest, [field.name]: message },
    })),
  );
}

export function recordFrames() {
  const framesOf = (type: string, encode) =>
    kindsOf(root.lookupType(type), 0).map(({ name, message }) => ({
      name,
      hex: Buffer.from(encode(message)).toString("hex"),
      message,
    }));
  return {
    fromAgent: framesOf("AgentMessage", encodeAgentMessage),
    fromCoordinator: framesOf("CoordinatorMessage", encodeCoordinatorMessage),
  };
}
