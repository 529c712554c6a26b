/** How long a client must have done nothing before it counts as settled. */
const QUIET_MS = 60;

/** A drag counts as one click, and choosing from a list as two. It runs in the page. */
function countClicks() {
  const add = (clicks) => sessionStorage.setItem("clicks", Number(sessionStorage.getItem("clicks")) + clicks);
  addEventListener("pointerdown", () => add(1), true);
  addEventListener("change", (event) => event.target.matches("select") && !event.isTrusted && add(2), true);
}

/** One world on the practice table, and the tabs that are connected to it. A `page` left out is the GM's. */
export class Session {
  #context;
  #url;
  #options;
  #problems = [];

  constructor(context, url, options) {
    this.#context = context;
    this.#url = url;
    this.#options = options;
  }

  /** Connects `gm`, `gm2`, `player`, or `player2` to `player4`. Closing the page disconnects them. */
  async join(user, options) {
    const page = await this.#context.newPage();
    this.gm ??= page;
    page.on("pageerror", (error) => this.#problems.push(`${user}: ${error.stack || error.message}`));
    page.on("console", (message) => {
      // The module may have caught the error, but it must not use what the table lacks.
      if (message.text().includes("practice table does not offer")) this.#problems.push(`${user}: ${message.text()}`);
    });
    await page.addInitScript(countClicks);
    const query = new URLSearchParams({ ...this.#options, ...options, user });
    await this.#start(page, () => page.goto(`${this.#url}?${query}`));
    return page;
  }

  reload(page = this.gm) {
    return this.#start(page, () => page.reload());
  }

  async #start(page, navigate) {
    await navigate();
    const failure = await page.evaluate(`import("./main.js").then(() => null, (error) => error.stack)`);
    if (failure) throw new Error(`The practice table did not start: ${failure}\n${this.takeProblems().join("\n")}`);
    // A test of a failed load reads the notice, so a rejection here is not the harness's business.
    await page.evaluate(() => game.modules.get("centuria").api?.ready.then(Boolean, Boolean));
  }

  /** Waits until no client is writing, rendering a window or changing scene. */
  async settle() {
    const isQuiet = (ms) => practiceTable.busy === 0 && performance.now() - practiceTable.lastBusy > ms;
    const pages = this.#context.pages();
    do await new Promise((resolve) => setTimeout(resolve, QUIET_MS / 2));
    while (!(await Promise.all(pages.map((page) => page.evaluate(isQuiet, QUIET_MS)))).every(Boolean));
  }

  /** The errors so far, which then no longer fail the test. */
  takeProblems() {
    return this.#problems.splice(0);
  }

  /** The `{action, type, count, bytes}` of each write that this client has sent since the last call. */
  takeWrites(page = this.gm) {
    return page.evaluate(() => practiceTable.writes.splice(0));
  }

  /** The `{type, message}` of each notification since the last call. */
  takeNotifications(page = this.gm) {
    return page.evaluate(() => practiceTable.notifications.splice(0));
  }

  /** The clicks since the last call. */
  takeClicks(page = this.gm) {
    return page.evaluate(() => {
      const clicks = Number(sessionStorage.getItem("clicks"));
      sessionStorage.clear();
      return clicks;
    });
  }

  /** Disturbs one of this client's coming writes: see `Fault` in `module/table/core/probe.js`. */
  inject(fault, page = this.gm) {
    return page.evaluate((fault) => practiceTable.inject(fault), fault);
  }

  /** How many of this client's injected faults have happened. */
  faultsFired(page = this.gm) {
    return page.evaluate(() => practiceTable.faultsFired);
  }

  release(page = this.gm) {
    return page.evaluate(() => practiceTable.release());
  }

  /** Shows `chat`, `combat`, `scenes`, `actors`, `journal` or `settings`, without counting a click. */
  async sidebar(tab, page = this.gm) {
    await page.evaluate((tab) => ui.sidebar.changeTab(tab), tab);
    return page.locator(`#sidebar #${tab}`);
  }

  /** Where on the screen a locator's middle, a named token or a point of the scene is. */
  async screenPoint(place, page = this.gm) {
    if (place.boundingBox) {
      await place.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await place.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    }
    return page.evaluate((place) => {
      const token = canvas.scene.tokens.find(({ id, name }) => place === id || place === name);
      if (typeof place === "string" && !token) throw new Error(`There is no token "${place}" on the viewed scene.`);
      return canvas.clientCoordinatesFromCanvas(token?.object.center ?? place);
    }, place);
  }

  /** Drags with the real mouse between two places, each as for `screenPoint`. */
  async drag(from, to, page = this.gm) {
    const start = await this.screenPoint(from, page);
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(start.x + 8, start.y + 8);
    const end = await this.screenPoint(to, page);
    await page.mouse.move(end.x, end.y, { steps: 3 });
    await page.mouse.up();
  }

  /** Drags an actor of the world or the compendium out of the sidebar. */
  async dragActor(name, to, page = this.gm) {
    const actors = await this.sidebar("actors", page);
    await this.drag(actors.getByText(name, { exact: true }).first(), to, page);
  }

  /** Clicks a token or a point of the scene, first panning it out from under any window. */
  async clickCanvas(place, { button, page = this.gm } = {}) {
    await page.evaluate(uncover, await this.screenPoint(place, page));
    const { x, y } = await this.screenPoint(place, page);
    await page.mouse.click(x, y, { button });
  }

  /** Types hit points, or a change such as "-5", into a token's HUD. */
  async setHp(token, hp, page = this.gm) {
    await this.clickCanvas(token, { button: "right", page });
    await page.locator("#token-hud input").fill(String(hp));
    await page.keyboard.press("Enter");
    await this.settle();
  }

  close() {
    return this.#context.close();
  }
}

/** Pans until this point of the screen shows bare canvas. It runs in the page. */
function uncover(point) {
  const isBare = ({ x, y }) => document.elementFromPoint(x, y)?.matches("#board canvas");
  if (isBare(point)) return;
  for (let y = innerHeight - 120; y > 0; y -= 40) {
    for (let x = 100; x < innerWidth; x += 40) {
      if (!isBare({ x, y })) continue;
      const { pivot, scale } = canvas.stage;
      return canvas.pan({ x: pivot.x + (point.x - x) / scale.x, y: pivot.y + (point.y - y) / scale.y });
    }
  }
  throw new Error("Windows cover the whole canvas.");
}
