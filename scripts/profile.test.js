import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { actors } from "../module/table/systems/dnd5e/actors.js";
import { inProject } from "./lib/process.js";

const folder = mkdtempSync(path.join(tmpdir(), "centuria-profile-"));
afterAll(() => rmSync(folder, { recursive: true }));

const json = (name, more) => JSON.stringify({ ...actors.find((actor) => actor.name === name), ...more });
const FILES = {
  "spearman.json": json("Spearman", { name: "Lancier é\u009b2J" }),
  "bom.json": `\ufeff${json("Spearman")}`,
  "utf16.json": Buffer.from(`\ufeff${json("Porter")}`, "utf16le"),
  "other.json": json("Spearman", { _stats: { systemId: "pf2e" } }),
  "broken.json": '{\n"name": "A",\n}',
  "list.json": "[]",
};
for (const [name, contents] of Object.entries(FILES)) writeFileSync(path.join(folder, name), contents);

const profile = (words) =>
  spawnSync(process.execPath, [inProject("scripts/run.js"), "profile", ...words.split(" ")], {
    env: { ...process.env, INIT_CWD: folder },
    encoding: "utf8",
  });

test("each file gives a profile and its warnings as sentences, however it was saved", () => {
  const { stdout, status } = profile("--system dnd5e spearman.json bom.json utf16.json");
  expect(status).toBe(0);
  expect(stdout).not.toContain("\u009b");
  expect(JSON.parse(stdout)).toMatchObject([
    { profile: { name: "Lancier é\u009b2J", ac: 14 }, warnings: [] },
    { profile: { name: "Spearman" } },
    { profile: { name: "Porter" }, warnings: [expect.stringContaining("has no attack")] },
  ]);
});

test.each([
  ["spearman.json", "Name the game system"],
  ["--system gurps spearman.json", '"gurps"'],
  ["--system dnd5e", "at least one"],
  ["--system pf1 spearman.json", "stores no totals"],
  ["--system dnd5e spearman.json absent.json", "absent.json: there is no such file"],
  ["--system dnd5e broken.json", "line 3"],
  ["--system dnd5e list.json", "not an actor"],
  ["--system dnd5e other.json", "from pf2e"],
  ["--system pf2e spearman.json", "does not look like a pf2e creature"],
])("%s is refused in one line", (words, cause) => {
  const { stdout, stderr, status } = profile(words);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(cause)]);
});
