#!/usr/bin/env node
// kubectl finds its plugins by name, and the command tells by that name that it is one.
await import("./usher.js");
