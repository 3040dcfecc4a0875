// The one-click examples. Each is fetched when it is chosen.

import type { Settings } from "#wasm/core.js";
import { t } from "../text";

export interface Example {
  title: string;
  question: string;
  load(): Promise<{ default: string }>;
  settings: Settings;
}

const TRAITS = ["moral", "caring", "knowledgeable", "good leader", "dishonest", "intelligent"];

export function examples(): Example[] {
  return [
    {
      title: t("Household tasks", "家事の分担"),
      question: t("Who does which chore? A table of counts.", "どの家事を誰がしているか。集計済みの表です。"),
      load: () => import("./housetasks.csv?raw"),
      settings: { analysis: "crosstab", rowName: t("Task", "家事"), columnName: t("Done by", "担当") },
    },
    {
      title: t("Election survey", "選挙の意識調査"),
      question: t(
        "What kinds of voters are there? 1,785 people's ratings.",
        "有権者にはどんなタイプがいるか。1,785人の回答です。",
      ),
      load: () => import("./election.csv?raw"),
      settings: {
        analysis: "classes",
        categorical: ["Gore", "Bush"].flatMap((candidate) => TRAITS.map((trait) => `${candidate}: ${trait}`)),
        ratings: true,
        compare: "Party",
      },
    },
    {
      title: t("Old Faithful", "間欠泉の噴出"),
      question: t(
        "Is there more than one kind of wait between eruptions?",
        "噴出までの待ち時間は、いくつの山からできているか。",
      ),
      load: () => import("./faithful.csv?raw"),
      settings: { analysis: "classes", numeric: ["waiting"] },
    },
  ];
}
