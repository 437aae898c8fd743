// A world's claim. It has no owner, so nothing that Usher or the garbage collector deletes takes it along.
import type { PersistentVolumeClaim } from "../../../model/resources/core.ts";
import { typeMeta } from "../../../model/resources/kinds.ts";
import { type Draft, isDeleted } from "../../../model/resources/meta.ts";
import { groupLabels, Label } from "../../../model/resources/pod.ts";
import { quantityValue } from "../../../model/resources/quantity.ts";
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import type { Server } from "../../../model/resources/server.ts";
import { worldClaimName } from "../../../model/resources/world.ts";
import { note, type Plan } from "../plan.ts";
import type { Snapshot } from "../snapshot.ts";

/** Makes the claim, or grows it. Returns why a pod may not mount it yet, if there is a reason. */
export function keepWorldClaim(
  group: ServerGroup,
  server: Server,
  { volumeClaims }: Snapshot,
  plan: Plan,
): string | undefined {
  const { size = 0, storageClassName } = group.spec.storage ?? {};
  const name = worldClaimName(server.metadata.name);
  const claim = volumeClaims.get(name);
  if (!claim) {
    const labels = { ...groupLabels(group, "server"), [Label.world]: server.metadata.name };
    const draft: Draft<PersistentVolumeClaim> = {
      ...typeMeta("PersistentVolumeClaim"),
      metadata: { namespace: group.metadata.namespace, name, labels },
      spec: {
        accessModes: ["ReadWriteOnce"],
        storageClassName,
        resources: { requests: { storage: size } },
      },
    };
    plan.create(draft, server);
    return `waiting for claim ${name} to be made`;
  }
  if (isDeleted(claim)) return `claim ${name} is being deleted`;
  // Group a with key b-0 and group a-b with ordinal 0 come to the same name.
  const { [Label.group]: user = group.metadata.name } = claim.metadata.labels ?? {};
  if (user !== group.metadata.name) return `claim ${name} holds a world of group ${user}`;
  if (quantityValue(size) > quantityValue(claim.spec.resources.requests.storage)) {
    const notice = note(server, "WorldGrown", `claim ${name} now asks for ${size}`);
    plan.patch(claim, { spec: { resources: { requests: { storage: size } } } }, notice);
  }
  return undefined;
}
