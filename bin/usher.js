#!/usr/bin/env node
// Runs the TypeScript sources as they are, so that an install needs no build step.
import { register } from "tsx/esm/api";

register();
await import("../cli/main.ts");
