import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { assemble } from "./assemble.js";
import { findChromium } from "./chromium.js";
import { filesUnder, readJson } from "./lib/files.js";
import { linkModule, placeIn } from "./lib/link-module.js";
import { inProject } from "./lib/process.js";
import { releaseFields } from "./lib/release.js";

let scratch;
beforeEach(() => {
  scratch = mkdtempSync(path.join(tmpdir(), "centuria-scripts-"));
});
afterEach(() => rmSync(scratch, { recursive: true }));

describe("the shipped module", () => {
  test("holds every file that its manifest names", async () => {
    await assemble(scratch);
    const manifest = readJson(path.join(scratch, "module.json"));
    const named = [
      manifest.license,
      ...manifest.esmodules,
      ...manifest.styles,
      ...manifest.languages.map((language) => language.path),
      ...manifest.packs.map((pack) => `${pack.path}/CURRENT`),
    ];
    expect(named.filter((file) => !existsSync(path.join(scratch, file)))).toEqual([]);
  });

  test("holds the roster, but no table, tests, declarations or sources of packs", async () => {
    await assemble(scratch);
    expect(readJson(path.join(scratch, "packs/roster.json")).swordsman.hitDice).toBe("7d10+28");
    const unwanted = /^(table|tests|types)\/|^packs\/.+\/.+\.json$|^lang\/parts|\.d\.ts$|(^|\/)\./;
    expect(filesUnder(scratch).filter((file) => unwanted.test(file))).toEqual([]);
  });

  test("gets its addresses from the release, whose tag must be its version", async () => {
    const tag = `v${readJson(inProject("module.json")).version}`;
    await assemble(scratch, releaseFields("https://example.org/war", tag));
    expect(readJson(path.join(scratch, "module.json"))).toMatchObject({
      id: "centuria",
      manifest: "https://example.org/war/releases/latest/download/module.json",
      download: `https://example.org/war/releases/download/${tag}/centuria.zip`,
    });
    expect(() => releaseFields("https://example.org/war", "v99.0.0")).toThrow("The tag is v99.0.0");
  });
});

describe("linking into Foundry", () => {
  test("works from the user data folder or from Data, and again", () => {
    const built = path.join(scratch, "built");
    for (const folder of [built, path.join(scratch, "Data")]) mkdirSync(folder);
    for (const given of [scratch, path.join(scratch, "Data")]) {
      linkModule(built, placeIn(given));
      expect(realpathSync(path.join(scratch, "Data/modules/centuria"))).toBe(realpathSync(built));
    }
  });

  test("refuses a folder that is not Foundry's, and leaves an installed copy alone", () => {
    expect(() => placeIn(scratch)).toThrow("has no Data folder");
    mkdirSync(path.join(scratch, "Data/modules/centuria"), { recursive: true });
    expect(() => placeIn(scratch)).toThrow("already exists");
  });
});

test("Chromium is the one in the setting, else the one on PATH", () => {
  const [onPath, chosen] = ["chromium", "my-browser"].map((name) => path.join(scratch, name));
  for (const file of [onPath, chosen]) writeFileSync(file, "");
  expect(findChromium({ PATH: scratch })).toBe(onPath);
  expect(findChromium({ PATH: scratch, CENTURIA_CHROMIUM: chosen })).toBe(chosen);
  expect(() => findChromium({ PATH: scratch, CENTURIA_CHROMIUM: scratch })).toThrow("is not a file");
});

test.each([
  [["start", "--port", "many"], '--port is "many"'],
  [["dist", "--tag", "v1"], "needs both --repository and --tag"],
  [["link"], "Usage: npm run link"],
  [["wasm", "--fast"], "--fast"],
])("a bad argument to %j is one line", (args, message) => {
  const { status, stderr } = spawnSync(process.execPath, [inProject("scripts/run.js"), ...args], { encoding: "utf8" });
  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(message)]);
});

test("the lockfile names no registry", () => {
  expect(readFileSync(inProject("package-lock.json"), "utf8")).not.toContain('"resolved"');
});
