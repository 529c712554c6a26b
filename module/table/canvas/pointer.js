/** The mouse on the canvas: the left button belongs to the active layer, the right pans, and the wheel zooms. */
import { getDragEventData } from "../apps/drag.js";
import { game } from "../core/game.js";
import { Hooks } from "../core/hooks.js";
import { _ } from "../libraries.js";
import { followDrag } from "../ui/view.js";

/** @import { Data } from "../core/utils.js" */

const DOUBLE_CLICK = { ms: 250, pixels: 5 };

/** @type {PointerEvent | null} */
let firstPress = null;

/** @param {PointerEvent} press */
function isSecondPress(press) {
  const second =
    firstPress !== null &&
    press.timeStamp - firstPress.timeStamp <= DOUBLE_CLICK.ms &&
    Math.hypot(press.x - firstPress.x, press.y - firstPress.y) <= DOUBLE_CLICK.pixels;
  firstPress = second ? null : press;
  return second;
}

/** @param {Data} canvas @param {HTMLElement} board */
export function listenToPointer(canvas, board) {
  /** @param {MouseEvent} event */
  const pointOf = ({ clientX: x, clientY: y }) => canvas.canvasCoordinatesFromClient({ x, y });

  canvas.stage.eventMode = "static";
  canvas.stage.hitArea = { contains: () => true };
  canvas.stage.on("pointerdown", async (/** @type {Data} */ pooled) => {
    const layer = canvas.activeLayer;
    const origin = pointOf(pooled.nativeEvent);
    const event = Object.assign(pooled.manager.clonePointerEvent(pooled), {
      interactionData: { origin, destination: origin },
    });
    if (event.button === 2) {
      const { x, y } = canvas.stage.pivot;
      const scale = canvas.stage.scale.x;
      const panned = await followDrag(event.nativeEvent, (dx, dy) =>
        canvas.pan({ x: x - dx / scale, y: y - dy / scale }),
      );
      if (!panned) layer?._onClickRight(event);
      return;
    }
    layer?.[isSecondPress(event.nativeEvent) ? "_onClickLeft2" : "_onClickLeft"](event);
    const start = _.once(() => layer?._onDragLeftStart(event));
    const dragged = await followDrag(event.nativeEvent, (dx, dy) => {
      start();
      event.interactionData.destination = {
        x: origin.x + dx / canvas.stage.scale.x,
        y: origin.y + dy / canvas.stage.scale.y,
      };
      layer?._onDragLeftMove(event);
    });
    if (!dragged) return;
    layer?._onDragLeftDrop(event);
    layer?._onDragLeftCancel(event);
  });

  board.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener("wheel", ({ deltaY }) =>
    canvas.pan({ scale: canvas.stage.scale.x * (deltaY < 0 ? 1.1 : 1 / 1.1) }),
  );
  board.addEventListener("dragover", (event) => event.preventDefault());
  board.addEventListener("drop", (event) => {
    event.preventDefault();
    const data = { ...getDragEventData(event), ...pointOf(event) };
    if (!data.type || !Hooks.call("dropCanvasData", canvas, data, event)) return;
    if (data.type === "Actor" && game.user.isGM) canvas.tokens._onDropActorData(data);
  });
}
