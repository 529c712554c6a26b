import { describe, expect, test } from "vitest";
import { takeSeat } from "../support/personal.js";
import { clash, soldier } from "../support/war-room.js";

const unfolded = async (card) => {
  await card.locator("summary").click();
  await card.locator(".round-detail").waitFor();
  return card;
};

const formatted = (count) => count.toLocaleString("en");

/** Blue's numbers are odd ones, so that a leak of any of them can be found in the text. */
function withAmbush() {
  const file = clash();
  file.armies[1].troops = [
    { profile: "raider", soldiers: 1059, unitSize: 353 },
    {
      profile: "raider",
      soldiers: 431,
      unitSize: 431,
      name: "Ambushers",
      hidden: true,
      order: "hold",
      at: { x: 2000, y: 2000 },
    },
  ];
  return file;
}

describe.each([13, 14])("as v%i", (generation) => {
  test("a round is one card, whose buttons go on and take back", async () => {
    const seat = await takeSeat(clash({ red: 5000, blue: 5000 }), { generation });
    await seat.round();
    const first = seat.page.locator(".round-card").first();
    for (const { army, lost } of (await seat.read("report")).armies) {
      const row = first.locator(`.armies > [data-army="${army.id}"]`);
      expect(await row.innerText()).toMatch(new RegExp(`${army.name}\\s+${formatted(lost)}\\s+lost`));
      expect(await row.innerText()).toContain(`${formatted(army.count.survivors)} of 5,000 survive`);
    }
    expect(await first.locator("> .story > li").count()).toBe(3);
    expect(await first.locator("table").first().isVisible()).toBe(false);
    await first.locator("summary").press("Enter");
    expect(await first.locator("table").first().isVisible()).toBe(true);

    const afterOne = await seat.read("units");
    await seat.button("nextRound", first).dblclick();
    await seat.table.settle();
    expect((await seat.read("view")).round).toBe(2);
    expect(await seat.page.evaluate(() => game.messages.size)).toBe(2);
    expect(await seat.button("undo", first).isVisible()).toBe(false);

    await seat.press("undo", seat.card("round"));
    expect(await seat.read("units")).toEqual(afterOne);
    expect(await seat.card("round").locator(".undone-mark").innerText()).toBe("Undone");
    expect(await seat.button("undo", seat.card("round")).isDisabled()).toBe(true);

    await seat.table.reload();
    await expect.poll(() => seat.button("nextRound", first).isEnabled()).toBe(true);
    expect(await seat.card("round").locator(".undone-mark").innerText()).toBe("Undone");
  });
});

test("a unit that is cut down as it runs is not said to flee toward its old target", async () => {
  const seat = await takeSeat(clash({ red: 200, blue: 300 }));
  await seat.round();
  await seat.send({ editUnits: { units: [1], morale: "routed" } });
  await seat.send({ strike: { unit: 1, hits: [[{ amount: 500 }]], times: 5 } });
  await seat.round();
  const card = await unfolded(seat.card("round"));
  const rows = await card.locator("tbody tr").allInnerTexts();
  expect(rows.find((row) => row.trim().startsWith("Pikeman 1"))).toMatch(/^[^→]*Routed[^→]*$/);
  expect(rows.find((row) => row.trim().startsWith("Pikeman 2"))).toContain("→ Raider");
});

test("an old card refuses to act, even if its button is reached", async () => {
  const seat = await takeSeat(clash());
  await seat.round();
  await seat.round();
  const rev = await seat.read("rev");
  for (const action of ["undo", "nextRound"]) {
    await seat.button(action, seat.page.locator(".round-card").first()).evaluate((button) => {
      button.disabled = false;
      button.click();
    });
    await seat.table.settle();
    expect(await seat.table.takeNotifications()).toEqual([
      { type: "warning", message: expect.stringContaining("out of date") },
    ]);
  }
  expect(await seat.read("rev")).toBe(rev);
});

test("an advantage is on the card for as long as it lasts, and any number shows its working", async () => {
  const seat = await takeSeat(clash({ red: 200, blue: 200 }));
  await seat.send({
    addModifier: { units: [1], advantage: { name: "Flank", toHit: 2, extraDamage: "2d6", rounds: 1 } },
  });
  await seat.round();
  const { units } = await seat.read("report");
  expect(await seat.card("round").locator(".advantages").innerText()).toMatch(
    /Flank: Pikeman 1\s+\+2 to hit, \+2d6 damage/,
  );
  await seat.round();
  expect(await seat.card("round").locator(".advantages").count()).toBe(0);

  const first = seat.page.locator(".round-card").first();
  const { lost, felled } = units.find(({ unit }) => unit === 1);
  await first.locator("summary").click();
  await first.locator('table [data-unit="1"]').first().click();
  const working = await seat.dialog("working").innerText();
  for (const text of [
    "Round 1",
    `Its losses: ${lost}`,
    `Its kills: ${felled}`,
    "Flank: +2 to hit",
    "+6 against AC 15",
    "60%",
  ]) {
    expect(working).toContain(text);
  }

  await seat.press("armyWorking", first.locator('li[data-army="2"]'));
  const [worst, other] = units.filter(({ unit }) => unit > 2).toSorted((a, b) => b.lost - a.lost);
  expect(await seat.dialog("working").innerText()).toContain(`Its losses: ${worst.lost}`);
  await seat.fill("working", { unit: other.unit });
  expect(await seat.dialog("working").innerText()).toContain(`Its losses: ${other.lost}`);
});

test("a run of rounds gives one summary, with the outcome", async () => {
  const seat = await takeSeat(clash({ red: 400, blue: 100 }));
  await seat.send({ run: { until: "end" } });
  const { round } = await seat.read("view");
  expect(await seat.page.evaluate(() => game.messages.size)).toBe(1);
  expect(await seat.card("round").locator("h4").innerText()).toBe(`Rounds 1 to ${round}`);
  expect(await seat.card("round").locator(".outcome").innerText()).toBe("Victory for Red.");
  expect(await seat.button("nextRound", seat.card("round")).count()).toBe(0);
});

test("players get their own numbers, words for the enemy's, and nothing of hidden units", async () => {
  const seat = await takeSeat(withAmbush());
  const player = await seat.join("player");
  const storedText = async () => (await seat.messages("round")).at(-1).content;
  await seat.send({ addModifier: { units: [7], advantage: { name: "Lying in wait" } } });
  await seat.round();
  const [red, blue] = (await seat.read("report")).armies;
  const secrets = ["Ambushers", "Lying in wait", "431", "1,059", "353", "1,490", formatted(blue.army.count.survivors)];

  for (const html of [await storedText(), await (await unfolded(player.card("round"))).innerHTML()]) {
    for (const secret of secrets) expect(html).not.toContain(secret);
    expect(html).not.toContain("<button");
  }
  expect(await player.card("round").locator('[data-army="1"]').innerText()).toContain(`${red.lost} lost`);
  expect(await player.card("round").locator('[data-army="2"]').innerText()).toMatch(
    /^Blue\s+[a-z]+ losses\s+[A-Za-z ]+$/,
  );
  expect(await seat.card("round").innerText()).toMatch(/of 1,490 survive\s+431 hidden[\s\S]*Lying in wait/);

  await seat.page.evaluate(() => game.settings.set("centuria", "playerNumbers", "all").then(Boolean));
  await seat.round();
  expect(await player.card("round").innerText()).toContain("of 1,059 survive");
  expect(await storedText()).not.toMatch(/Ambushers|431/);

  await seat.page.evaluate(() => game.settings.set("centuria", "playerNumbers", "none").then(Boolean));
  await seat.round();
  const earlier = await unfolded(player.page.locator(".round-card").nth(1));
  expect(await earlier.locator("table").last().innerText(), "as it was posted").toMatch(/Raider \d.*\d+\/353/s);
  await seat.page.evaluate(() => game.settings.set("centuria", "playerNumbers", "all").then(Boolean));
  await seat.table.settle();
  expect(
    (await (await unfolded(player.card("round"))).textContent()).replace(/(Round|Pikeman|Raider) \d/g, ""),
  ).not.toMatch(/\d/);
});

test("names stay text, for the GM and for players", async () => {
  const name = "<img src=x onerror=alert(1)>@UUID[A.b][[1d20]]";
  const file = clash({ red: 100, blue: 100 });
  file.profiles.raider = soldier(name);
  file.armies[0].name = name;
  const seat = await takeSeat(file);
  const player = await seat.join("player");
  await seat.send({ addModifier: { units: [1], advantage: { name } } });
  await seat.send({ setHero: { hero: { key: 'Actor."><img>', name, player: true }, unit: 1 } });
  await seat.round();
  for (const card of [seat.card("round"), player.card("round")]) {
    const text = await (await unfolded(card)).textContent();
    expect(await card.locator("img").count()).toBe(0);
    expect(text).not.toMatch(/@UUID\[|\[\[/);
    expect(text.replaceAll("\u2060", "").split(name).length).toBeGreaterThan(5);
  }
  await seat.press("armyWorking", seat.card("round"));
  expect(await seat.dialog("working").locator("img").count()).toBe(0);
  expect(await seat.dialog("working").innerText()).toContain(name);
});

test.each([
  ["short", "Raider"],
  ["long", "<龍>&".repeat(45)],
])("a card for 2,000 units with %s names stays under 30 kB", async (_kind, name) => {
  const file = clash({ red: 100_000, blue: 100_000, options: {} });
  file.profiles = { pikeman: soldier(`Old ${name}`), raider: soldier(name) };
  const seat = await takeSeat(file);
  await seat.round();
  const [message] = await seat.messages("round");
  expect(Buffer.byteLength(JSON.stringify(message))).toBeLessThan(30_000);
  expect(await (await unfolded(seat.card("round"))).textContent()).toMatch(/\d more units fought/);
  expect(await seat.card("round").evaluate((card) => card.scrollWidth <= card.clientWidth)).toBe(true);
});
