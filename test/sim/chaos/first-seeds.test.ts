import { itSurvivesSeeds } from "./seeds.ts";

itSurvivesSeeds(1, 30);
// A player rejoins by hand after a failed transfer, and that proxy dies before the transfer ends.
itSurvivesSeeds(483, 1);
