/** The editor's model, without a browser. */
import { describe, expect, test } from "vitest";
import schema from "../../docs/schemas/profile.schema.json";
import { rowOfEntry, rowsOf, valueIn } from "../src/apps/editor/cells.js";
import { Draft, openWarnings } from "../src/apps/editor/draft.js";
import { FIELDS } from "../src/apps/editor/fields.js";

const sword = { name: "Sword", bonus: 4, damage: "1d8+2" };
const claw = { name: "Claw", bonus: 4, damage: "1d4" };
const typed = (key, ...rows) => valueIn(FIELDS.get(key), rows);

describe("fields", () => {
  /** Every path to a plain value, a list of words or a map. */
  function pathsIn(node, path) {
    const inner = node.$ref ? schema.$defs[node.$ref.split("/").at(-1)] : (node.anyOf?.[0] ?? node.items);
    if (inner) return pathsIn(inner, path);
    if (!node.properties || path.endsWith("damageBySize")) return [path];
    return Object.entries(node.properties).flatMap(([key, child]) => pathsIn(child, path ? `${path}.${key}` : key));
  }

  test("cover all of the profile's schema", () => {
    const offered = [...FIELDS.values()].flatMap(({ key, columns }) =>
      columns.map(({ path }) => (path ? `${key}.${path}` : key)),
    );
    const idle = /^melee\.(?:range|maxRange|reload|ammunition)$|^\$schema$/;
    const wanted = pathsIn(schema, "").filter((path) => !idle.test(path));
    expect(offered.filter((path) => !path.endsWith(".count")).sort()).toEqual(wanted.sort());
  });

  test.each([
    [
      "melee",
      [
        sword,
        claw,
        claw,
        {
          ...claw,
          damageBySize: { small: "1d6 + 1" },
          effect: { name: "sleep", save: { kind: "will", dc: 12 }, rounds: "1d4" },
        },
      ],
    ],
    ["immunities", ["fire", "physical except magic, silver", "cold"]],
    ["unmodelled", ["Rend, if both claws hit", "Trip"]],
    ["regeneration", { amount: 5, stoppedBy: ["fire", "acid"] }],
    ["evasion", true],
    ["initiative", 0],
  ])("%s comes back as it went in", (key, value) => {
    const field = FIELDS.get(key);
    expect(valueIn(field, rowsOf(field, value))).toEqual(value);
  });

  test("attacks that are alike share a row", () => {
    const field = FIELDS.get("melee");
    const rows = [{}, ...rowsOf(field, [claw, claw, claw, sword])];
    expect(rows.map(({ count }) => count)).toEqual([undefined, "3", ""]);
    expect([0, 2, 3].map((entry) => rowOfEntry(field, rows, entry))).toEqual([1, 1, 2]);
  });

  test("take numbers and lists as people type them, and leave the rest for the engine to refuse", () => {
    expect([" +4 ", "−1", "", "high"].map((text) => typed("ac", { "": text }))).toEqual([4, -1, undefined, "high"]);
    expect(typed("immunities", { "": "Fire,cold; physical except magic, silver;" })).toEqual([
      "fire",
      "cold",
      "physical except magic, silver",
    ]);
    expect(typed("melee", { damageBySize: "small 1d6, large" })).toEqual([
      { damageBySize: { small: "1d6", large: "" } },
    ]);
    expect(typed("melee", { name: " " })).toBeUndefined();
  });
});

describe("a draft", () => {
  const actor = { uuid: "Actor.1" };
  const guess = { kind: "guess", field: "reach", code: "longReach", values: { reach: 5 } };
  const routines = [
    { name: "Sword", attacks: [sword] },
    { name: "Claws", attacks: [claw, claw] },
  ];
  const reading = (changes, more) => ({
    profile: {
      name: "Beast",
      ac: 14,
      hitDice: "2d8",
      reach: 5,
      saves: { will: 1, reflex: 2 },
      melee: [sword],
      ...changes,
    },
    routines: { melee: routines, ranged: [] },
    sources: {},
    warnings: [guess],
    ...more,
  });
  const fresh = (sheet = reading()) => {
    const draft = new Draft();
    draft.read(actor, sheet);
    return draft;
  };
  const stored = (draft) => new Draft(draft.profile, JSON.parse(JSON.stringify(draft.source)));

  test("keeps overrides and the chosen routine through storage and a new reading", () => {
    const first = fresh();
    first.override("ac", 18);
    first.override("hitDice", undefined);
    first.override("saves.will", 6);
    first.chooseRoutine("melee", "Claws");
    const draft = stored(first);
    draft.read(actor, reading({ ac: 15, speed: 40, saves: { will: 2, reflex: 3 } }));
    expect(draft.profile).toEqual({
      name: "Beast",
      ac: 18,
      speed: 40,
      reach: 5,
      saves: { will: 6, reflex: 3 },
      melee: [claw, claw],
    });
    draft.revert("ac");
    expect(draft.profile.ac).toBe(15);
  });

  test("reverts to what was read, even when the actor is gone", () => {
    const first = fresh();
    first.override("ac", 18);
    first.override("speed", 20);
    const draft = stored(first);
    draft.revert("ac");
    draft.revert("speed");
    expect(draft.profile).toEqual(reading().profile);
    expect(draft.source.overrides).toBeUndefined();
  });

  test("does not count the sheet's own value as an override", () => {
    const draft = fresh();
    draft.override("melee", [{ ...sword }]);
    expect(draft.isOverridden("melee")).toBe(false);
  });

  test("tells of a routine that the sheet has lost, and of a changed sheet", () => {
    const first = fresh();
    first.chooseRoutine("melee", "Claws");
    const draft = stored(first);
    const changed = reading({}, { routines: { melee: [routines[0]], ranged: [] }, warnings: [] });
    draft.consult(changed);
    expect([draft.sheetHasChanged, draft.profile.melee]).toEqual([true, [claw, claw]]);
    draft.read(actor, changed);
    expect([draft.sheetHasChanged, draft.profile.melee]).toEqual([false, [sword]]);
    expect(draft.warnings).toMatchObject([{ code: "routineGone", values: { name: "Claws" } }]);
  });

  test("drops a guess that is accepted or overridden, and a lack that is made up for", () => {
    const accepted = fresh();
    expect(openWarnings(accepted.source)).toEqual([guess]);
    accepted.accept(guess);
    accepted.read(actor, reading());
    expect(openWarnings(accepted.source)).toEqual([]);
    const overridden = fresh(
      reading({ melee: [] }, { warnings: [guess, { kind: "missing", field: "melee", code: "noAttack" }] }),
    );
    overridden.override("reach", 10);
    overridden.override("ranged", [sword]);
    expect(openWarnings(overridden.source)).toEqual([]);
  });
});
