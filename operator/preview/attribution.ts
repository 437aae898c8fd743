// Finds the edits that change a group's pods.
import { describeDocument } from "../../model/manifest/documents.ts";
import { isMapping } from "../../model/merge.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { Label } from "../../model/resources/pod.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import { isProxyGroup } from "../decide/snapshot.ts";
import { CA_CONFIG_MAP } from "../render/installation.ts";
import { type Edit, withValue } from "./edits.ts";
import type { Proposal } from "./proposal.ts";
import { hashIn, snapshotOf, versionIn } from "./snapshots.ts";

/**
 * An edit changes a group's pods if the hash is another without it. So no list of fields is kept
 * here that could fall behind the renderer.
 */
export function attribution(proposal: Proposal): (group: Group) => Edit[] {
  const { before, after, changes, setting } = proposal;
  const stored = new Map(proposal.objects.map((object) => [describeDocument(object), object]));
  const changeTo = new Map(changes.map((change, index) => [change.object, { ...change, index }]));
  const reachOf = reachIn(proposal.wanted);

  return (group) => {
    const [from, to] = [hashIn(before, group), hashIn(after, group)];
    if (from === to || !versionIn(before, group)) return [];
    // A proxy can be refused for the version of any server.
    const reach = isProxyGroup(group) && !(from && to) ? proposal.wanted : reachOf(group);
    const present = reach.filter((object) => !changeTo.has(object));
    const own = reach.flatMap((object) => changeTo.get(object) ?? []);
    const wanted = [...present, ...own.map(({ object }) => object)];
    const hashWith = (objects: Stored[], object: Stored, { path }: Edit, value: unknown) =>
      hashIn(snapshotOf([...objects, withValue(object, path, value) as Stored], setting), group);
    const storedAs = ({ object }: Edit) => stored.get(describeDocument(object));

    const edits = own
      .toSorted((a, b) => a.index - b.index)
      .flatMap((change) => change.edits)
      // A new group or Network has no valid spec that lacks one of its fields.
      .filter((edit) => edit.path[0] !== "spec" || storedAs(edit));
    const needed = edits.filter((edit) => hashWith(wanted, edit.object, edit, edit.from) !== to);
    if (needed.length > 0) return needed;
    // Of two edits that each have the whole effect, neither is missed.
    return edits.filter(
      (edit) => hashWith(present, storedAs(edit) ?? edit.object, edit, edit.to) !== from,
    );
  };
}

/**
 * What a group's hash can depend on, so that a trial need not hold the whole network: the Network,
 * the proxy groups, whatever a spec among these names, and the pods and claims of each such group.
 */
function reachIn(objects: Stored[]): (group: Group) => Stored[] {
  const isMember = ({ kind }: Stored) => kind === "Pod" || kind === "PersistentVolumeClaim";
  const byName = MultiMap.of(objects, (object) =>
    isMember(object) ? object.metadata.labels?.[Label.group] : object.metadata.name,
  );
  const shared = objects.filter(({ kind }) => kind === "Network" || kind === "ProxyGroup");
  const roots = [CA_CONFIG_MAP, ...shared.map(({ metadata }) => metadata.name)];
  return ({ metadata }) => {
    const names = new Set([...roots, metadata.name]);
    const reach: Stored[] = [];
    for (const name of names) {
      for (const object of byName.get(name)) {
        reach.push(object);
        if ("spec" in object && !isMember(object)) addTexts(object.spec, names);
      }
    }
    return reach;
  };
}

function addTexts(value: unknown, texts: Set<string>): void {
  if (typeof value === "string") texts.add(value);
  else if (isMapping(value) || Array.isArray(value))
    for (const inner of Object.values(value)) addTexts(inner, texts);
}
