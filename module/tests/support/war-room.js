import { openTable } from "./table.js";

export const LAPTOP = { width: 1366, height: 768 };

export const soldier = (name, more) => ({
  name,
  ac: 15,
  hitDice: "4d8+8",
  melee: [{ name: "Sword", bonus: 4, damage: "1d8+2" }],
  ...more,
});

/** Red pikemen, on the party's side, in contact with Blue raiders. Nobody's nerve fails. */
export function clash({ red = 300, blue = 300, ...more } = {}) {
  return {
    name: "The ford",
    distance: 0,
    options: { morale: false },
    profiles: { pikeman: soldier("Pikeman"), raider: soldier("Raider") },
    armies: [
      { name: "Red", friendly: true, troops: [{ profile: "pikeman", soldiers: red }] },
      { name: "Blue", troops: [{ profile: "raider", soldiers: blue }] },
    ],
    ...more,
  };
}

/** Fills in a form's fields, in order. */
export async function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.locator(`[name="${name}"]`);
    const kind = await field.first().evaluate((field) => field.type);
    if (kind === "radio") await field.and(form.locator(`[value="${value}"]`)).check();
    else if (kind === "checkbox") await field.setChecked(value);
    else if (kind === "select-one") await field.selectOption(String(value));
    else await field.fill(String(value));
  }
}

/** One user's war room. Each step waits until the table is quiet again. */
export class Room {
  constructor(table, page = table.gm) {
    this.table = table;
    this.page = page;
    this.window = page.locator("#centuria-war-room");
    this.form = page.locator("#centuria-form");
    this.bar = this.window.locator(".selection-bar");
  }

  async open() {
    await this.page.evaluate(async () => void (await game.modules.get("centuria").api.open()));
    return this;
  }

  army = (id) => this.window.locator(`section[data-army="${id}"]`);
  group = (key) => this.window.locator(`li[data-group="${key}"] > .group-row`);
  unit = (id) => this.window.locator(`li[data-unit="${id}"]`);

  async click(action, within = this.window, options = {}) {
    await within.locator(`[data-action="${action}"]`).first().click(options);
    // The table knows nothing of a run that a worker is fighting.
    await this.window.locator(".war-footer [aria-busy]").first().waitFor({ state: "detached" });
    await this.table.settle();
  }

  async showTab(tab) {
    await this.window.locator(`[data-tab="${tab}"]`).click();
    await this.table.settle();
  }

  /** Chooses from the menu of a row, of the selection bar or of the window's header. */
  async menu(within, action) {
    await within.locator(`[data-action$="Menu"]:not([data-action="troopsMenu"])`).first().click();
    await this.click(action, this.window.locator(".war-menu"));
  }

  async order(within, order) {
    await within.locator("select[name=order]").selectOption(order);
    await this.table.settle();
  }

  /** Fills in the open form, and presses a button or else Enter. */
  async submit(values = {}, button) {
    await this.form.waitFor();
    await fillIn(this.form, values);
    if (button) await this.form.locator(`button[value="${button}"]`).click();
    else await this.form.locator("button[type=submit]").first().press("Enter");
    await this.table.settle();
  }

  /** A member of the current battle: `view`, `units`, `rev`… */
  read(member) {
    return this.page.evaluate((member) => game.modules.get("centuria").api.currentBattle?.[member], member);
  }

  async unitData(id) {
    return (await this.read("units")).find((unit) => unit.id === id);
  }

  /** Sets the stage without the controls. */
  async send(command) {
    await this.page.evaluate((command) => game.modules.get("centuria").api.currentBattle.send(command), command);
    await this.table.settle();
  }

  async create(file) {
    await this.page.evaluate(async (file) => void (await game.modules.get("centuria").api.createBattle(file)), file);
    await this.table.settle();
  }

  /** Where on the screen the small map shows this place of the field. */
  onMap({ x, y }) {
    const project = (map, point) => new DOMPoint(point.x, point.y).matrixTransform(map.getScreenCTM()).toJSON();
    return this.window.locator("svg.battle-map").evaluate(project, { x, y });
  }

  async clickMap(place, options) {
    const { x, y } = await this.onMap(place);
    await this.page.mouse.click(x, y, options);
    await this.table.settle();
  }

  async dragMap(from, to) {
    const [start, end] = [await this.onMap(from), await this.onMap(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
    await this.table.settle();
  }
}

/** A new world on a laptop's screen, with this battle if one is given, and the GM's war room open. */
export async function openRoom(file, options) {
  const table = await openTable({ canvas: false, viewport: LAPTOP, ...options });
  const room = new Room(table);
  if (file) await room.create(file);
  return room.open();
}
