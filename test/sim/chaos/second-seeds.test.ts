import { itSurvivesSeeds } from "./seeds.ts";

itSurvivesSeeds(51, 150);
