/** @import { Actions } from "../scope.js" */
import { download } from "../../files.js";

/** @type {Actions} */
export const analysisActions = {
  runForecast: ({ room, battle }) => room.forecast.run(battle),
  runLongForecast: ({ room, battle }) => room.forecast.run(battle, { long: true }),
  cancelForecast: ({ room }) => room.forecast.cancel(),

  compareUnits({ room, survey, units }) {
    room.compare.chooseUnits(survey, units);
    return room.showTab("compare");
  },

  chooseCompared({ room, data, value }) {
    room.compare.choose(Number(data.place), Number(value));
  },

  swapCompared({ room }) {
    room.compare.swap();
    return room.redraw();
  },

  downloadTable({ room, battle }) {
    const { name, csv } = room.compare.table(battle);
    download(csv, `${name} AC table`, "csv");
  },
};
