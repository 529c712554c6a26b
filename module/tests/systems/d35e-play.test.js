import { afterEach, expect, test, vi } from "vitest";
import adapter from "../../src/systems/d35e/index.js";
import { monster } from "./d20/d35e-sheets.js";

afterEach(() => vi.unstubAllGlobals());

test("a token's hit points survive the system's sum of base, class and Constitution", () => {
  const actor = monster(undefined, { attributes: { hp: { base: 2, max: 15, value: 1 } } });
  const { hp } = adapter.tokenData(actor, { value: 6, max: 9 }).delta.system.attributes;
  expect(hp).toEqual({ base: -4, max: 9, value: 6, temp: 0, nonlethal: 0 });
  expect(hp.base + 13).toBe(9);
});

test("a token of an actor with a stale maximum is put right", async () => {
  vi.stubGlobal("game", { settings: { get: () => false } });
  const hp = { base: -4, max: 9, value: 6 };
  const update = async (changes = {}) => {
    hp.base = changes["system.attributes.hp.base"] ?? hp.base;
    hp.value = (changes["system.attributes.hp.value"] ?? hp.value) + hp.base + 20 - hp.max;
    hp.max = hp.base + 20;
  };
  await adapter.settleToken(
    { actor: { system: { attributes: { hp } }, update, refresh: update } },
    { value: 6, max: 9 },
  );
  expect(hp).toEqual({ base: -11, max: 9, value: 6 });
});

test("each hit goes to the system by itself, as a certain hit with its types", async () => {
  const applyDamage = vi.fn();
  vi.stubGlobal("game", { D35E: { ActorDamageHelper: { applyDamage } } });
  const actor = {};
  const hits = [
    [
      { amount: 7, type: "bludgeoning" },
      { amount: 3, type: "electricity" },
    ],
    [{ amount: 2, type: "psychic" }],
  ];
  await adapter.applyDamage({ actor }, hits, ["magic", "silver", "evil"]);
  const [first, second] = applyDamage.mock.calls;
  expect(first).toHaveLength(15);
  const [, roll, , , , , , damage, , material, alignment, enhancement, , simple, target] = first;
  expect({ roll, enhancement, simple }).toEqual({ roll: -1337, enhancement: 1, simple: false });
  expect(target).toBe(actor);
  expect(damage).toEqual([
    { roll: { total: 7 }, damageTypeUid: "damage-bludg" },
    { roll: { total: 3 }, damageTypeUid: "energy-electric" },
  ]);
  expect(material.system).toMatchObject({ isAlchemicalSilverEquivalent: true, isColdIronEquivalent: false });
  expect(alignment).toMatchObject({ evil: true, good: false });
  expect(second[7]).toEqual([{ roll: { total: 2 }, damageTypeUid: "damage-untyped-energy" }]);
});

const card = (chatTemplateData, item) => ({
  flags: { D35E: { chatTemplateData } },
  speakerActor: { items: { get: () => item } },
});
const blow = (...parts) => ({
  normalDamage: JSON.stringify(parts.map(([total, damageTypeUid]) => ({ roll: { total }, damageTypeUid }))),
});

test("a full attack's card gives one hit for each blow", () => {
  const first = { ...blow([5, "damage-slashing"], [-1, "damage-slashing"], [3, "energy-fire"]), cards: [{ enh: 1 }] };
  expect(
    adapter.readDamage(card({ name: "Sword", attacks: [first, blow([6, "damage-slashing"])], dc: { dc: null } })),
  ).toEqual({
    name: "Sword",
    hits: [
      [
        { amount: 4, type: "slashing" },
        { amount: 3, type: "fire" },
      ],
      [{ amount: 6, type: "slashing" }],
    ],
    traits: ["magic"],
    healing: false,
  });
});

test("a spell's card gives its save and area, or says that it heals", () => {
  const data = { name: "Fireball", attacks: [blow([28, "energy-fire"])], dc: { dc: 15, type: "reflexhalf" } };
  expect(adapter.readDamage(card(data, { system: { measureTemplate: { type: "circle", size: 20 } } }))).toMatchObject({
    save: { kind: "reflex", dc: 15, success: "half" },
    area: { shape: "burst", size: 20 },
  });
  expect(adapter.readDamage(card(data, { system: { actionType: "heal" } })).healing).toBe(true);
  expect(adapter.readDamage({ flags: {} })).toBeNull();
});

test("a stand-in actor rolls what the profile says", () => {
  const sword = { name: "Sword", damage: "1d8[slashing]+2", extraDamage: "1d6[fire]", threat: 19, multiplier: 3 };
  const melee = [
    { ...sword, bonus: 9 },
    { ...sword, bonus: 4 },
  ];
  const saves = { fortitude: 4, reflex: 1, will: 0 };
  const data = adapter.actorData({ name: "Guard", ac: 17, touchAc: 9, hp: 22, saves, size: "large", melee });
  for (const item of data.items) item._id = item.name;
  expect(adapter.read(data).profile).toMatchObject({ hp: 22, size: "large", melee });
  const [formula] = data.items[0].system.changes.find((row) => row[2] === "ac");
  expect(10 - 1 + data.system.attributes.naturalAC + Number(formula)).toBe(17);
});
