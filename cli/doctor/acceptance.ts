// Whether the operator acts on a network: by its own word, or else by its own code.
import { acceptanceOf } from "../../operator/decide/group/accept.ts";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { groupsOf, networkOf, type Snapshot } from "../../operator/decide/snapshot.ts";
import { found, type Outcome, subjectOf, Unread } from "./finding.ts";
import { type NetworkFacts } from "./network-facts.ts";
import { judgeSources } from "./sources.ts";

const ABOUT_SOURCES = new Set(["FileNotFound", "SecretNotFound", "InvalidOverlay"]);

const FIXES: Record<string, string> = {
  NetworkNotFound: "set networkRef.name to the name of the namespace's Network",
  DuplicateNetwork: "set networkRef.name to that Network",
  NameTaken: "delete or rename the object that is in the way",
  InvalidSecret: "store a value without them; echo adds a line break, and printf does not",
  NotSupported: "make a group of type Ephemeral in its place",
};

export function judgeNetworkResource(snapshot: Snapshot): Outcome[] {
  const network = networkOf(snapshot);
  if (!network) {
    const fix = "apply a manifest that has one, or name another namespace with -n";
    return [found("NoNetwork", `namespace/${snapshot.namespace}`, "it holds no Network", fix)];
  }
  const duplicate = `a namespace has one Network, and here it is ${network.metadata.name}`;
  return [
    ...snapshot.networks
      .filter((other) => other !== network)
      .map((other) =>
        found("DuplicateNetwork", subjectOf(other), duplicate, "delete it, or move it elsewhere"),
      ),
    !network.spec.acceptEula &&
      snapshot.serverGroups.length > 0 &&
      found(
        "EulaNotAccepted",
        subjectOf(network),
        "no game server starts until Minecraft's EULA is accepted",
        "set acceptEula: true if you accept https://aka.ms/MinecraftEULA",
      ),
  ];
}

export function judgeAcceptance(facts: NetworkFacts): Outcome[] {
  const { snapshot, noStatus } = facts;
  const sources = judgeSources(facts).filter(Boolean);
  const isSourceReported = sources.some((outcome) => !(outcome instanceof Unread));
  return groupsOf(snapshot).map((group) => {
    const said = noStatus ? undefined : conditionOf(group, "Accepted");
    const isCurrent = said !== undefined && said.observedGeneration === group.metadata.generation;
    const refusal = isCurrent
      ? said.status === "False" && said
      : acceptanceOf(group, snapshot).refusal;
    if (!refusal) return undefined;
    const { reason, message } = refusal;
    // One mistake is one finding, however many groups it holds up.
    if (reason === "EulaNotAccepted") return new Unread("the EULA comes first");
    if (reason === "ProxyTooOld") return new Unread("the versions come first");
    if (ABOUT_SOURCES.has(reason) && (isSourceReported || (!isCurrent && sources.length > 0)))
      return new Unread("the ConfigMaps and Secrets come first");
    const fix = FIXES[reason] ?? "correct what is named here; until then it gets no new pods";
    return found("NotAccepted", subjectOf(group), `${reason}: ${message}`, fix);
  });
}
