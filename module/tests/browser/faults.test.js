import { expect, test } from "vitest";
import { act, audit, join, openWar, tally } from "./war.js";

/** What is done, and how it changes the tally. `byHand` ones are not commands, so nobody is there to retry them. */
const STEPS = [
  { name: "round", run: () => war.battle.round(), change: { round: 1, cards: 1 } },
  { name: "detach", run: () => war.detach(2), change: { living: 2, bodies: 0 } },
  { name: "kill", run: () => war.setHp(war.living[0], 0), change: { dead: 1, living: 0, bodies: 1 }, byHand: true },
  { name: "undo", run: () => war.battle.undo(), change: { dead: -1, living: 0, bodies: -1 } },
  { name: "rejoin", run: () => war.battle.send({ rejoin: {} }), change: { living: -2, dead: 0 } },
];

const start = (page, { run }) => page.evaluate(`void (window.outcome = war.refusalOf(Promise.resolve().then(${run})))`);

async function differenceFrom(before, page, { change }) {
  const after = await tally(page);
  return Object.fromEntries(Object.keys(change).map((key) => [key, after[key] - before[key]]));
}

/**
 * Plays the steps again and again, with the fault at the first write of each, then the second, until none is left.
 * `disturb` runs once the fault has fired or the step is over, and gives the page to go on with.
 */
async function atEveryWrite(table, kind, disturb, sender = () => table.gm) {
  let fired = 0;
  for (let nth = 1, any = true; any; nth++) {
    any = false;
    for (const step of STEPS) {
      const before = await tally(table.gm);
      const earlier = await table.faultsFired();
      const ownWrite = step.byHand && (await sender()) === table.gm ? 1 : 0;
      await table.inject({ kind, nth: nth + ownWrite });
      await start(await sender(), step);
      await table.settle();
      if ((await table.faultsFired()) > earlier) {
        any = true;
        fired++;
        await disturb();
      }
      await table.release();
      await table.settle();

      const where = `${kind} at write ${nth} of ${step.name}`;
      const untouched = JSON.stringify(await tally(table.gm)) === JSON.stringify(before);
      if (untouched && !step.byHand) {
        expect(nth, `${where} lost the command after it was stored`).toBe(1);
        expect(await audit(table.gm), where).toEqual([]);
        await act(table, step.run);
      }
      await expect.poll(() => audit(table.gm), { message: where }).toEqual([]);
      expect(await differenceFrom(before, table.gm, step), where).toEqual(step.change);
    }
  }
  return fired;
}

const LONG = 600_000;
const WRITES = 16;

test.each([
  ["refuse", 13],
  ["veto", 14],
])("nothing is lost or doubled by a write that meets a %s, in v%i", { timeout: LONG }, async (kind, generation) => {
  const table = await openWar({ generation });
  expect(await atEveryWrite(table, kind, () => {})).toBeGreaterThanOrEqual(WRITES);
});

test.each([
  ["stall", 14],
  ["stallReply", 13],
])("nothing is lost or doubled by a reload at a %s, in v%i", { timeout: LONG }, async (kind, generation) => {
  const table = await openWar({ generation });
  expect(await atEveryWrite(table, kind, () => table.reload())).toBeGreaterThanOrEqual(WRITES);
});

test("a second GM's command is done once when the active GM leaves in the middle", { timeout: LONG }, async () => {
  const table = await openWar();
  const second = await join(table, "gm2");
  const leave = async () => {
    await table.gm.close();
    await expect.poll(() => second.evaluate(() => game.user.isActiveGM)).toBe(true);
    expect(await second.evaluate(() => window.outcome)).toBe("accepted");
    await table.settle();
    expect(await audit(second)).toEqual([]);
    table.gm = await join(table, "gm");
  };
  expect(await atEveryWrite(table, "stallReply", leave, () => second)).toBeGreaterThanOrEqual(WRITES);
});

test("tokens that keep being blocked are reported once, and made when they can be", async () => {
  const table = await openWar();
  await act(table, () => {
    window.block = Hooks.on("preCreateToken", () => false);
  });
  await act(table, () => war.detach(3));
  await act(table, () => war.battle.round());
  expect(await table.takeNotifications()).toEqual([{ type: "error", message: expect.stringMatching(/saved, but/) }]);
  await act(table, () => Hooks.off("preCreateToken", window.block));
  await act(table, () => war.battle.round());
  expect(await tally(table.gm)).toMatchObject({ living: 3, combatants: 3, cards: 2 });
});
