// The practice proxy or server, as `usher up` starts it.
import { launch } from "./launch.js";

await launch(`local/practice/${process.argv[2]}-main`);
