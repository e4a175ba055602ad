// Large cities to measure with.
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { run } from "./measure.js";

export async function boostCity(folder) {
  await run(fileURLToPath(new URL("../../data/tools/make-city", import.meta.url)), ["/usr/include/boost", folder]);
  return join(folder, "city.json");
}

/**
 * So many copies of a city, in rows of `columns`, with only what is drawn, to stay within the limit on a file's size.
 * Every copy's arrows to `hub` go to the first copy's, whose id is "hub".
 */
export function copies(city, count, { columns = count, hub } = {}) {
  const numbers = new Map([...city.districts, ...city.buildings].map(({ id }, index) => [id, index]));
  const each = (list, change) => Array.from({ length: count }, (_, copy) => list.map((item) => change(item, copy))).flat();
  const id = (name, copy) => name && (name === hub && copy === 0 ? "hub" : `${copy}.${numbers.get(name)}`);
  const moved = (corner, copy) => ({
    ...corner,
    x: Number((corner.x + (copy % columns) * city.bounds.width).toFixed(3)),
    y: Number((corner.y + Math.floor(copy / columns) * city.bounds.depth).toFixed(3)),
  });
  const arrows = (list) =>
    each(list, ({ from, to, count, feedback }, copy) => ({ from: id(from, copy), to: id(to, to === hub ? 0 : copy), count, feedback }));
  return JSON.stringify({
    ...city,
    districts: each(city.districts, (district, copy) => ({
      id: id(district.id, copy),
      name: district.name,
      parent: id(district.parent, copy),
      bounds: moved(district.bounds, copy),
    })),
    buildings: each(city.buildings, ({ name, height, footprint, metrics, ...building }, copy) => ({
      id: id(building.id, copy),
      name,
      height,
      footprint,
      metrics,
      district: id(building.district, copy),
      position: moved(building.position, copy),
    })),
    arrows: arrows(city.arrows),
    districtArrows: arrows(city.districtArrows ?? []),
    bounds: { ...city.bounds, width: columns * city.bounds.width, depth: Math.ceil(count / columns) * city.bounds.depth },
  });
}
