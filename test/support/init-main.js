// The init container's program, built as the image has it.
import { launch } from "../../bin/launch.js";

await launch("usher-init");
