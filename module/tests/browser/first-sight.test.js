import { expect, test } from "vitest";
import { Seat } from "../support/personal.js";
import { openTable } from "../support/table.js";

test("a newcomer is told what to try, and the sample's rounds bring the enemy to a PC", async () => {
  const gm = new Seat(await openTable({ sample: true, canvas: false }));
  await gm.window.waitFor();
  expect(await gm.page.locator(".chat-log").innerText()).toContain("Click Round");
  expect((await gm.read("view")).heroes.filter(({ unit }) => unit)).toHaveLength(4);

  const detach = gm.button("detach", gm.card("round"));
  for (let round = 0; round < 10 && !(await detach.isVisible()); round++) await gm.click("round");
  await gm.press("detach", gm.card("round"));
  expect((await gm.soldierTokens()).length).toBeGreaterThan(0);
});
