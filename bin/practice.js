// The practice proxy or server, as `usher up` starts it.
import { launch } from "./launch.js";

await launch(`practice-${process.argv[2]}`);
