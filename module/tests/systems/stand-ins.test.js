/** Each system's reader must find on a stand-in the defences of the profile that it was made from. */
import { expect, test, vi } from "vitest";
import { adapterFor } from "../../src/systems/index.js";

vi.stubGlobal("foundry", { utils: { randomID: () => "id" } });

const FIELDS = ["damageReduction", "resistances", "immunities", "weaknesses", "regeneration", "fastHealing"];
const PHYSICAL = ["bludgeoning", "piercing", "slashing"];

const troll = { regeneration: { amount: 5, stoppedBy: ["fire", "acid"] }, fastHealing: 2 };
const skeleton = { damageReduction: [{ amount: 5, bypass: ["bludgeoning"] }] };
const devil = { damageReduction: [{ amount: 10, bypass: ["silver and good"] }] };
const fey = { damageReduction: [{ amount: 5, bypass: ["cold-iron", "magic"] }] };
const engine = { damageReduction: [{ amount: 5 }] };
const giant = { resistances: [{ type: "cold", amount: 10 }] };
const dragon = { immunities: ["electricity"], weaknesses: [{ type: "cold" }] };
const ballista = { weaknesses: [{ type: "fire", amount: 5 }] };
const ghost = { immunities: ["physical except magic"] };
const wraith = { resistances: [{ type: "physical", bypass: ["magic", "silver"] }] };

test("a pf2e stand-in's dagger is still a melee Strike", () => {
  const adapter = adapterFor("pf2e");
  const dagger = { name: "Dagger", bonus: 6, damage: "1d4[piercing]", traits: ["agile", "thrown-10"] };
  const guard = { name: "Guard", ac: 15, hp: 20, saves: {}, melee: [dagger], ranged: [{ ...dagger, range: 10 }] };
  const { melee, ranged } = adapter.read(adapter.actorData(guard)).profile;
  expect([melee, ranged]).toMatchObject([[{ traits: ["agile"] }], guard.ranged]);
});

test.each([
  ...[troll, skeleton, fey, engine, giant, dragon, ghost].map((defences) => ["D35E", defences]),
  ["D35E", devil, { damageReduction: ["silver", "good"].map((need) => ({ amount: 10, bypass: [need] })) }],
  ["D35E", { damageReduction: [{ amount: 5, bypass: ["vorpal"] }] }, engine],
  ...[troll, skeleton, devil, fey, engine, giant].map((defences) => ["pf1", defences]),
  ...[giant, dragon, ballista].map((defences) => ["dnd5e", defences]),
  ["dnd5e", skeleton, { resistances: ["piercing", "slashing"].map((type) => ({ type, amount: 5 })) }],
  ["dnd5e", wraith, { resistances: PHYSICAL.map((type) => ({ type, bypass: ["magic", "silver"] })) }],
  ["dnd5e", ghost, { immunities: PHYSICAL.map((type) => `${type} except magic`) }],
  ...[troll, giant, ballista, { immunities: ["fire", "paralysis"] }].map((defences) => ["pf2e", defences]),
  ["pf2e", skeleton, { resistances: [{ type: "physical", amount: 5, bypass: ["bludgeoning"] }] }],
  ["pf2e", ghost, { immunities: ["physical except magical"] }],
])("%s: %j", (system, defences, expected = defences) => {
  const adapter = adapterFor(system);
  const data = adapter.actorData({ name: "Guard", ac: 15, touchAc: 10, hp: 20, saves: {}, ...defences });
  const { profile } = adapter.read({ ...data, itemTypes: {} });
  expect(Object.fromEntries(FIELDS.map((field) => [field, profile[field]]))).toEqual(expected);
});
