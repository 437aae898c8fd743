// The verbs that act on an allocated server.
import { UsherError } from "../../model/errors.ts";
import { phrase } from "../../model/phrase.ts";
import { isClaimed, releasePatch } from "../decide/claims.ts";
import { note } from "../decide/plan.ts";
import type { Handler } from "./decision.ts";
import { findServer } from "./members.ts";
import { addGuests, unrecorded } from "./take.ts";

export const release: Handler<"release"> = ({ name }, actor, snapshot) => {
  const member = findServer(name, snapshot);
  const { server } = member;
  if (!isClaimed(server)) return { confirmation: `${name} is not allocated` };
  const notice = note(
    server,
    "Released",
    `${actor} released it from ${server.spec.allocation.name}`,
  );
  return {
    confirmation: `${name} is released`,
    notYet: unrecorded(member),
    action: {
      type: "patch",
      object: server,
      patch: releasePatch(member),
      notice,
      options: { ifUnchanged: true },
    },
  };
};

export const invite: Handler<"invite"> = ({ name, guests }, _actor, snapshot) => {
  const { server } = findServer(name, snapshot);
  if (!isClaimed(server))
    throw new UsherError(
      "WrongPhase",
      phrase("refused.not-allocated", "%s is not allocated", name),
    );
  return { confirmation: `they may join ${name}`, action: addGuests(server, guests) };
};
