/** Whatever the engine can say, the module has words for. */
import { readFileSync } from "node:fs";
import get from "lodash/get.js";
import { afterAll, expect, test, vi } from "vitest";
import { filesUnder, readJson } from "../../scripts/lib/files.js";
import { inProject } from "../../scripts/lib/process.js";
import { wordEvent } from "../src/chat/wording.js";
import * as terms from "../src/engine/terms.js";

const strings = readJson(inProject("module/lang/en.json"));
const declarations = readFileSync(inProject("module/wasm/centuria.d.ts"), "utf8");
const lacking = (keys) => keys.filter((key) => typeof get(strings.CENTURIA, key) !== "string");
const captures = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found);

/** The words of an enum, or the tags of a union. */
function wordsOf(type) {
  const [union] = captures(declarations, new RegExp(`^export type ${type} = (.*);$`, "gm"));
  const words = captures(union, /"([^"]+)"/g);
  expect(words.length).toBeGreaterThan(1);
  return words;
}

/** Where each type's words are, with `*` for the word. */
const KEYS = {
  Refusal: ["Refusal.*"],
  Activity: ["Activity.*"],
  Body: ["Editor.Body.*", "Editor.Heads.*", "WarRoom.Body.*.one", "WarRoom.Body.*.other"],
  CasualtyMode: ["WarRoom.Choice.casualties.*", "Personal.Working.Casualties.*"],
  Character: ["WarRoom.Choice.character.*"],
  Circumstance: ["Personal.Working.Circumstance.*"],
  Cover: ["WarRoom.Choice.cover.*"],
  Danger: ["WarRoom.Threat.*.told"],
  DiceMode: ["WarRoom.Choice.dice.*", "Personal.Working.Dice.*"],
  Edge: ["WarRoom.Choice.edge.*"],
  Factor: ["Personal.Factor.*", "Personal.FactorHint.*"],
  Fire: ["WarRoom.Choice.fire.*"],
  FireAtHeroes: ["WarRoom.Choice.fireAtHeroes.*", "Personal.FireAtHeroes.*"],
  Frontage: ["WarRoom.Choice.frontage.*"],
  Means: ["Means.*", "Story.Clash.*.counted", "Story.Clash.*.told"],
  Morale: ["Morale.*", "Story.Morale.*"],
  MoraleCause: ["Story.Cause.*"],
  Opportunity: ["WarRoom.Choice.opportunity.*"],
  Order: ["Order.*", "WarRoom.OrderHint.*"],
  Outcome: ["Story.Outcome.*", "WarRoom.Status.*"],
  PortionName: ["Chat.Threat.Portion.*"],
  Preset: ["WarRoom.NewBattle.*"],
  Reputation: ["Personal.Reputation.*"],
  Rules: ["System.Rules.*"],
  SaveKind: ["SaveKind.*"],
  SaveSuccess: ["SaveSuccess.*", "Chat.Threat.Save.*"],
  Shape: ["Editor.Shape.*", "Personal.Apply.Shape.*"],
  Size: ["Size.*"],
  Stance: ["Personal.Stance.*", "Personal.StanceHint.*", "WarRoom.Stance.*"],
  Strikes: ["WarRoom.Choice.strikes.*"],
  Tactic: ["Analysis.Tactic.*"],
  TowardHeroes: ["WarRoom.Choice.towardHeroes.*", "Personal.TowardHeroes.*"],
};

/** These have a card of their own, or are not news. */
const UNTOLD_EVENTS = [
  ...["armyAdded", "unitsFormed", "wingFormed", "roundEnded", "tracked"],
  ...["detached", "soldierFell", "soldierRevived", "heroAttacked"],
];

afterAll(() => vi.unstubAllGlobals());

test.each(Object.entries(KEYS))("every %s has words", (type, patterns) => {
  const keys = wordsOf(type).flatMap((word) => patterns.map((pattern) => pattern.replace("*", word.replace(".", ""))));
  expect(lacking(keys)).toEqual([]);
});

test("every action but standing has words", () => {
  const shown = wordsOf("Action").filter((action) => action !== "standing");
  expect(lacking(shown.map((action) => `Personal.Working.Action.${action}`))).toEqual([]);
});

test("every event is told, or is known to need no telling", () => {
  const localize = (key) => get(strings, key);
  vi.stubGlobal("game", { i18n: { lang: "en", localize, format: localize } });
  vi.stubGlobal("foundry", { utils: { escapeHTML: String } });
  const names = { unit: String, army: String, wing: String, hero: String };
  const values = { means: "melee", cause: "losses", after: "shaken", hitPoints: 1, outcome: { type: "draw" } };
  const untold = wordsOf("Event").filter((type) => typeof wordEvent({ ...values, type }, names) !== "string");
  expect(untold.toSorted()).toEqual(UNTOLD_EVENTS.toSorted());
});

test.each([
  ["Character", terms.CHARACTERS],
  ["Cover", terms.COVERS],
  ["Edge", terms.EDGES],
  ["FireAtHeroes", terms.FIRE_AT_HEROES],
  ["Morale", terms.MORALES],
  ["Order", terms.ORDERS],
  ["Reputation", terms.REPUTATIONS],
  ["Rules", terms.RULE_SETS],
  ["SaveKind", [...terms.MAIN_SAVES, ...terms.ABILITY_SAVES]],
  ["SaveSuccess", terms.SAVE_SUCCESSES],
  ["Shape", terms.SHAPES],
  ["TowardHeroes", terms.TOWARD_HEROES],
])("the lists offer every %s", (type, offered) => {
  expect(offered.toSorted()).toEqual(wordsOf(type).toSorted());
});

test("every key that the code and the templates spell out has words", () => {
  const source = ["module/src", "module/templates"]
    .flatMap((folder) => filesUnder(inProject(folder)).map((file) => readFileSync(inProject(folder, file), "utf8")))
    .join("\n");
  const keys = [
    ...captures(source, /(?:\bt\("|["']CENTURIA\.)([\w.]*\w)["']/g),
    ...captures(source, /\bcounted\("([\w.]+)"/g).flatMap((key) => [`${key}.one`, `${key}.other`]),
    ...captures(source, /\brefusal\("(\w+)"/g).map((code) => `Refusal.${code}`),
  ];
  expect(keys.length).toBeGreaterThan(100);
  expect(lacking(keys)).toEqual([]);
});
