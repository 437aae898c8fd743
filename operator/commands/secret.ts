import { UsherError } from "../../model/errors.ts";
import { conditionOf } from "../decide/conditions.ts";
import { note } from "../decide/plan.ts";
import { rotationOf } from "../decide/rotation.ts";
import { isRotationPending, usersSecret } from "../decide/secrets.ts";
import { networkOf } from "../decide/snapshot.ts";
import { Refusal } from "../render/refusal.ts";
import type { Handler } from "./decision.ts";

export const rotateSecret: Handler<"rotateSecret"> = (_verb, actor, snapshot) => {
  const network = networkOf(snapshot);
  if (!network) throw new UsherError("NotFound", `namespace ${snapshot.namespace} has no Network`);
  const { generation, stage } = rotationOf(snapshot);
  if (stage) throw new UsherError("WrongPhase", "the last rotation has not finished");
  const stuck = [...snapshot.proxyGroups, ...snapshot.serverGroups].find(
    (group) =>
      group.spec.update.paused ||
      ["BackingOff", "Stalled"].some((type) => conditionOf(group, type)?.status === "True"),
  );
  if (stuck) {
    const why = "a rotation replaces every pod, and could not finish";
    throw new UsherError(
      "WrongPhase",
      `${stuck.metadata.name} is paused or cannot start pods; ${why}`,
    );
  }
  const value = usersSecret(network, snapshot);
  if (value instanceof Refusal) throw new UsherError("WrongPhase", value.message);
  if (value !== undefined && !isRotationPending(network, generation, snapshot)) {
    const { name } = network.spec.forwardingSecretRef ?? {};
    throw new UsherError(
      "WrongPhase",
      `Secret ${name} holds the value that is in use; change it first`,
    );
  }
  const notice = note(network, "RotationBegun", `${actor} rotated the forwarding secret`);
  return {
    confirmation:
      "rotating: new servers start first, then new proxies, and then the old ones leave",
    action: { type: "storeSecret", owner: network, generation: generation + 1, value, notice },
  };
};
