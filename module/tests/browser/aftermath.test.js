import { describe, expect, test } from "vitest";
import { clash, openRoom, soldier } from "../support/war-room.js";

const RUDE = "<img src=x onerror=alert(1)> @UUID[Actor.x] [[1d20]]";

/** The aftermath entries, with each page's text and table rows. */
function records(room) {
  return room.page.evaluate(() =>
    game.journal
      .filter(({ flags }) => flags.centuria?.aftermath)
      .map(({ name, ownership, pages }) => ({
        name,
        ownership: ownership.default,
        pages: pages.map(({ name, text: { content } }) => {
          const { body } = new DOMParser().parseFromString(content, "text/html");
          const rows = [...body.querySelectorAll("tr")].map((row) => [...row.cells].map((cell) => cell.textContent));
          return { name, rows, text: body.textContent, images: body.querySelectorAll("img").length };
        }),
      })),
  );
}

const keep = async (room, army) => {
  await room.page.click(`#centuria-aftermath [data-action=keep][data-army="${army}"]`);
  await room.page.locator(`#centuria-aftermath li[data-army="${army}"] .badge`).waitFor();
};

describe.each([13, 14])("the aftermath in v%i", (generation) => {
  test("two clicks end a battle and record it, and one keeps an army", async () => {
    const file = clash();
    file.armies[1].name = RUDE;
    file.armies[1].troops[0].name = RUDE;
    const room = await openRoom(file, { generation });
    await room.page.evaluate(async () => {
      const { api } = game.modules.get("centuria");
      const [battle, target] = [api.currentBattle, game.scenes.active.tokens.getName("Fighter")];
      await battle.round();
      await battle.round();
      await battle.undo();
      await battle.send({ strike: { unit: 4, damage: "100", times: 3, by: api.heroSheet(target) } });
      await battle.detach({ unit: 4, target, count: 4 });
    });
    await room.table.settle();
    await room.table.takeClicks();

    await room.click("end");
    await room.submit({}, "Submit");
    await room.page.locator("#centuria-aftermath").waitFor();
    expect(await room.table.takeClicks()).toBe(2);
    const left = await room.page.evaluate(() => [
      game.scenes.active.tokens.size,
      game.combats.contents.flatMap((combat) => combat.combatants.contents).length,
    ]);
    expect(left).toEqual([4, 0]);

    const [units, view] = [await room.read("units"), await room.read("view")];
    const [{ name, ownership, pages }, ...others] = await records(room);
    expect([name, ownership, others]).toEqual(["Aftermath: The ford", 0, []]);
    const [outcome, course, red, blue] = pages;
    expect(outcome.rows).toContainEqual(["Fighter", "3"]);
    expect(course.rows.slice(1)).toEqual(
      view.history.map(({ round, fighting }) => [round ? String(round) : "Start", ...fighting.map(String)]),
    );
    expect(course.text).toContain("Round 1.");
    expect(course.text).not.toContain("Round 2.");
    expect(red.rows[1]).toEqual(["Pikeman 1", "100", String(units[0].inRanks), "0", String(units[0].dead), "Steady"]);
    expect(blue.rows[1][0].replaceAll("\u2060", "")).toBe(`${RUDE} 1`);
    expect(pages.filter(({ images, text }) => images > 0 || /@UUID\[|\[\[/.test(text))).toEqual([]);
    expect(await room.page.locator("#centuria-aftermath img").count()).toBe(0);

    await keep(room, 1);
    expect(await room.table.takeClicks()).toBe(1);
    const [reds, blues] = view.armies.map(({ name, count }) => ({
      name,
      count: { mustered: count.survivors, dead: 0 },
    }));
    expect(await room.read("view")).toMatchObject({
      name: "After The ford",
      round: 0,
      armies: [{ ...reds, friendly: true }],
    });
    await keep(room, 2);
    expect((await room.read("view")).armies).toMatchObject([reds, blues]);
  });
});

test("the GM can name the victor and share the record, and a refused write can be tried again", async () => {
  const room = await openRoom(clash());
  await room.click("end");
  await room.table.inject({ kind: "refuse", type: "JournalEntry", action: "create" });
  await room.submit({ winner: 2, shared: true }, "Submit");
  await expect.poll(() => room.form.locator("[role=alert]").textContent()).toContain("refused");
  expect(await records(room)).toEqual([]);

  await room.submit({}, "Submit");
  await room.page.click("#centuria-aftermath [data-action=openRecord]");
  await expect.poll(() => room.page.locator(".journal-sheet").textContent()).toContain("Victory for Blue.");
  expect(await records(room)).toMatchObject([{ ownership: 2 }]);
});

test("routed soldiers have fled and felled trolls are down, and neither is standing", async () => {
  const file = clash({ red: 200, blue: 300 });
  file.profiles.raider = soldier("Troll", { regeneration: { amount: 1, stoppedBy: ["fire"] } });
  const room = await openRoom(file);
  const fell = (unit, times) => room.send({ strike: { unit, hits: [[{ amount: 500 }]], times } });
  await fell(2, 10);
  await fell(3, 30);
  await fell(4, 100);
  await room.send({ editUnits: { units: [2], morale: "routed" } });
  await room.click("end");
  await room.submit({}, "Submit");
  const tallies = room.page.locator("#centuria-aftermath .armies .num");
  await expect
    .poll(() => tallies.allInnerTexts())
    .toEqual(["100 standing · 90 fled · 10 dead", "170 standing · 130 down · 0 fled · 0 dead"]);

  const [outcome, , red, blue] = (await records(room))[0].pages;
  expect(outcome.rows).toEqual([
    ["Army", "Mustered", "Standing", "Down", "Fled", "Dead"],
    ["Red", "200", "100", "0", "90", "10 (5%)"],
    ["Blue", "300", "170", "130", "0", "0 (0%)"],
  ]);
  expect(red.rows[2]).toEqual(["Pikeman 2", "100", "0", "90", "10", "Routed"]);
  expect(blue.rows).toEqual([
    ["Unit", "Mustered", "Standing", "Down", "Fled", "Dead", "At the end"],
    ["Troll 1", "100", "70", "30", "0", "0", "Steady"],
    ["Troll 2", "100", "0", "100", "0", "0", "Down, but regenerating"],
    ["Troll 3", "100", "100", "0", "0", "0", "Steady"],
    ["Total", "300", "170", "130", "0", "0", ""],
  ]);
  await keep(room, 2);
  expect((await room.read("view")).armies[0].count).toMatchObject({ mustered: 300, fighting: 300 });
});
