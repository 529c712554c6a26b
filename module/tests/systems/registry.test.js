import { beforeEach, describe, expect, test, vi } from "vitest";
import { adapterFor, currentAdapter, registerAdapter, registerSystemSettings } from "../../src/systems/index.js";

let settings;

function startWorld(system) {
  settings = new Map();
  vi.stubGlobal("game", {
    system,
    i18n: { format: (key, values) => `${key} ${values.field}`, localize: (key) => key },
    settings: {
      register: (_, key, config) => settings.set(key, { ...config, value: config.default }),
      get: (_, key) => settings.get(key).value,
    },
  });
  vi.stubGlobal("foundry", { utils: { expandObject: (paths) => paths } });
  registerSystemSettings();
}

test("each known system has its adapter, and its world hides the generic settings", () => {
  expect(["D35E", "d35e", "pf1", "dnd5e", "pf2e", "other"].map((id) => adapterFor(id).id)).toEqual([
    "D35E",
    "D35E",
    "pf1",
    "dnd5e",
    "pf2e",
    "generic",
  ]);
  startWorld({ id: "pf1" });
  expect(currentAdapter().rules).toBe("pf1");
  expect([...settings.values()].map(({ config }) => config)).toEqual([false, false, false]);
});

describe("registerAdapter", () => {
  const whole = { ...adapterFor("pf1"), id: "starfinder" };

  test("takes over a system", () => {
    registerAdapter(whole);
    startWorld({ id: "starfinder" });
    expect(currentAdapter()).toBe(whole);
  });

  test.each([
    [null, "adapter must be an object, not null"],
    [{ id: "" }, `adapter.id must be a game system's id, not ""`],
    [{ rules: "4e" }, `adapter.rules must be one of "3.5", "pf1", "5e", "pf2e", not "4e"`],
    [{ readDamage: undefined }, "adapter.readDamage must be a function, not undefined"],
    [{ settleToken: 3 }, "adapter.settleToken must be a function, or left out, not 3"],
    [{ createOptions: "no" }, "adapter.createOptions must be an object"],
  ])("refuses %j", (fault, message) => {
    expect(() => registerAdapter(fault && { ...whole, id: "faulty", ...fault })).toThrow(message);
    expect(adapterFor("faulty").id).toBe("generic");
  });
});

describe("any other system", () => {
  const generic = adapterFor("homebrew");
  const actor = { name: "Guard", system: { grit: { value: 7, max: 12 }, cap: 20 }, update: vi.fn() };
  beforeEach(() => startWorld({ id: "homebrew", primaryTokenAttribute: "grit" }));

  test("has its hit points suggested from the token bar, and the rest left to the GM", () => {
    const { profile, warnings } = generic.read(actor);
    expect(profile).toMatchObject({ name: "Guard", hp: 12 });
    expect(warnings.map(({ kind, field }) => `${kind} ${field}`)).toEqual(["missing ac", "missing melee"]);
    expect(generic.tokenData(actor, { value: 3, max: 9 })).toEqual({
      delta: { "system.grit.value": 3, "system.grit.max": 9 },
    });
  });

  test.each(["cap", "system.cap", "@cap", " actor.system.cap "])("takes the field “%s”", (typed) => {
    settings.get("hpMaxField").value = typed;
    expect(generic.hitPoints(actor)).toEqual({ value: 7, max: 20 });
  });

  test("names a field that is wrong or blank", () => {
    settings.get("hpMaxField").value = "hp.max";
    expect(() => generic.tokenData(actor, { value: 3, max: 9 })).toThrow("wrongHpField system.hp.max");
    startWorld({ id: "homebrew" });
    expect(() => generic.hitPoints(actor)).toThrow("noHpField");
    expect(generic.read(actor).warnings.map(({ field }) => field)).toContain("hitDice");
  });

  test("takes damage off the current field, and reads any roll but a d20", async () => {
    await generic.applyDamage({ actor }, [[{ amount: 2, type: "" }], [{ amount: 3, type: "fire" }]], []);
    expect(actor.update).toHaveBeenCalledWith({ "system.grit.value": 2 });
    const attack = { formula: "1d20 + 5", total: 17 };
    expect(generic.readDamage({ flavor: "<b>Axe</b>", rolls: [attack, { formula: "2d6", total: 8 }] })).toMatchObject({
      name: "Axe",
      hits: [[{ amount: 8, type: "" }]],
    });
    expect(generic.readDamage({ rolls: [attack] })).toBeNull();
  });
});
