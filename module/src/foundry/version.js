/** Foundry 14 has scene levels, Regions for spell areas and new names in context menus. */
export function isV14() {
  return game.release.generation >= 14;
}
