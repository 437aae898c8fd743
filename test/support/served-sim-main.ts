// A simulated network for the tests of the Java server SDK, served over TLS.
//
//   node --import tsx test/support/served-sim-main.ts FOLDER
//
// It writes its CA and an unrelated one into the folder, prints its URL, and ends when stdin does.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { issueAuthority, issueServing } from "../../operator/tls/issue.ts";
import { Sim } from "../sim/world/sim.ts";
import { serveSim, whilePassing } from "./served-sim.ts";

const [folder] = process.argv.slice(2);
const authority = await issueAuthority(Date.now());
writeFileSync(join(folder, "ca.pem"), authority.cert);
writeFileSync(join(folder, "other-ca.pem"), (await issueAuthority(Date.now())).cert);

const sim = await Sim.start({ servers: { arena: { maxPlayers: 8 }, duel: {}, match: {} } });
await sim.join({ to: "arena" });
const guest = await sim.join();
// Two of the labels are named as fields of the answer are.
const labels = { name: "desert", players: "2" };
await sim.allocate({ name: "final", groups: ["match"], players: [guest.name], labels });
// The certificate is for a name, as in a cluster.
const api = await serveSim(sim, await issueServing(authority, "localhost", Date.now()));
console.log(api.url.replace("127.0.0.1", "localhost"));
await whilePassing(sim, once(process.stdin.resume(), "end"));
await api.close();
