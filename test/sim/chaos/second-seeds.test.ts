import { itSurvivesSeeds } from "./seeds.ts";

itSurvivesSeeds(101, 100);
