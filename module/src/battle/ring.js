/**
 * What a battle's JournalEntry holds in its flags: a ring of snapshots. Steps count up for ever, and step `n` lies in
 * slot `n % SLOTS`. The functions here give only the fields that change, so that history is never sent again.
 *
 * @typedef {object} Step What is known of a snapshot without loading it.
 * @property {number} rev The revision that made it, which tells it from a step that took its place after an undo.
 * @property {string} command The name of the command that led to it.
 * @property {string | null} report The id of its last report.
 * @property {boolean} paused Whether it is in the middle of a round.
 * @property {string | null} combat The combat with which the war keeps step.
 * @property {number} settled The last round of that combat for which the war has had its round.
 *
 * @typedef {{step: number, rev: number}} Moment Names one step for good.
 *
 * @typedef {object} Due The documents that the last write called for. Any other that is missing was deleted on purpose.
 * @property {string | null} card
 * @property {string[]} soldiers Each is to have a token and a combatant.
 * @property {boolean} rewound After an undo or redo the state, not the token, says whether a soldier stands.
 *
 * @typedef {object} Ring
 * @property {number} format
 * @property {number} rev Rises with every change to the battle.
 * @property {number} head The present step.
 * @property {number} oldest How far undo can go.
 * @property {number} newest How far redo can go.
 * @property {Record<number, string>} slots
 * @property {Record<number, Step>} steps
 * @property {Due} due
 * @property {{rev: number, key: string}[]} recent The last requests, so that any writer knows one that comes twice.
 * @property {number} chosen The current battle has the highest.
 */
import { isRecord } from "../errors.js";

export const FORMAT = 1;
export const SLOTS = 32;

/**
 * @param {string} snapshot
 * @param {number} chosen
 * @returns {Ring}
 */
export function newRing(snapshot, chosen) {
  return {
    format: FORMAT,
    rev: 1,
    head: 0,
    oldest: 0,
    newest: 0,
    slots: { 0: snapshot },
    steps: { 0: { rev: 1, command: "create", report: null, paused: false, combat: null, settled: 0 } },
    due: { card: null, soldiers: [], rewound: false },
    recent: [],
    chosen,
  };
}

/**
 * @param {Ring} ring
 * @param {number} [step]
 */
export const snapshotAt = (ring, step = ring.head) => ring.slots[step % SLOTS];

/**
 * @param {Ring} ring
 * @param {number} [step]
 */
export const stepAt = (ring, step = ring.head) => ring.steps[step % SLOTS];

/** @param {Ring} ring */
const allSteps = ({ oldest, newest }) => Array.from({ length: newest - oldest + 1 }, (_, index) => oldest + index);

/**
 * @param {Ring} ring As stored, so possibly anything.
 * @returns {string | undefined} The first field that is not as it must be.
 */
export function faultyField(ring) {
  const counters = /** @type {const} */ (["format", "rev", "head", "oldest", "newest"]);
  const counter = counters.find((name) => !Number.isSafeInteger(ring[name]) || ring[name] < 0);
  if (counter) return counter;
  if (ring.oldest > ring.head || ring.head > ring.newest || ring.newest - ring.oldest >= SLOTS) return "head";
  if (!isRecord(ring.slots) || typeof snapshotAt(ring) !== "string") return "slots";
  if (!isRecord(ring.steps) || !allSteps(ring).every((step) => isRecord(stepAt(ring, step)))) return "steps";
  if (!Array.isArray(ring.due?.soldiers)) return "due";
  if (!Array.isArray(ring.recent) || !ring.recent.every(isRecord)) return "recent";
  return undefined;
}

/**
 * Adds a step after the present one. What could have been redone is dropped.
 * @param {Ring} ring
 * @param {string} snapshot
 * @param {Step} step
 */
export function pushed(ring, snapshot, step) {
  const head = ring.head + 1;
  const oldest = Math.max(ring.oldest, head - SLOTS + 1);
  return { head, oldest, newest: head, slots: { [head % SLOTS]: snapshot }, steps: { [head % SLOTS]: step } };
}

/**
 * @param {Ring} ring
 * @returns {Map<string, number>} For each report in the ring, the first step that has it.
 */
export function reportSteps(ring) {
  const first = new Map();
  for (const step of allSteps(ring)) {
    const { report } = stepAt(ring, step);
    if (report && !first.has(report)) first.set(report, step);
  }
  return first;
}

/**
 * @param {Ring} ring
 * @param {Moment} moment
 * @returns {boolean | undefined} Undefined once the ring has forgotten that step.
 */
export function isUndone(ring, { step, rev }) {
  return step < ring.oldest ? undefined : step > ring.head || stepAt(ring, step).rev !== rev;
}

/**
 * @param {Ring} ring
 * @param {number} ending The step that ended a round.
 * @returns {number} The last step before any unit acted in that round, or the oldest there is.
 */
export function stepBeforeRound(ring, ending) {
  let step = ending - 1;
  while (step > ring.oldest && stepAt(ring, step).paused) step--;
  return step;
}
