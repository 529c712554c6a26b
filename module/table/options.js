const query = new URLSearchParams(location.search);

/** How this tab is set up, from its address. Tabs with the same version, system and grid share one world. */
export const options = {
  user: query.get("user") ?? "gm",
  generation: Number(query.get("generation") ?? 13),
  system: query.get("system") ?? "dnd5e",
  grid: query.get("grid") ?? "square",
  theme: query.get("theme") ?? "dark",
  sample: query.get("sample") !== "false",
  canvas: query.get("canvas") !== "false",
  latency: Number(query.get("latency") ?? 10),
};

export const isV14 = options.generation >= 14;

export const worldId = `${options.system}-v${options.generation}-${options.grid}`;

/** This page's address with one option changed. @param {string} name @param {string} value */
export function addressWith(name, value) {
  const url = new URL(location.href);
  url.searchParams.set(name, value);
  return url.href;
}
