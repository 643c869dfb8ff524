// A road or lane as a scenario writes it: a list of stops, or `from`, `through` and `to` among other keys.

export const stopsOf = (road) => (Array.isArray(road) ? road : [road?.from, ...[road?.through ?? []].flat(), road?.to].filter(Boolean));

export const endsOf = (road) => [stopsOf(road)[0], stopsOf(road).at(-1)];

export const legsOf = (road) => stopsOf(road).flatMap((stop, n, stops) => (n ? [[stops[n - 1], stop]] : []));

/** A road like this one, by other stops. */
export function withStops(road, stops) {
  if (Array.isArray(road)) return stops;
  const { from, through, to, ...rest } = road;
  return through || stops.length > 2 ? { ...rest, through: stops } : { from: stops[0], to: stops[1], ...rest };
}

/** One whose stops stay the same is left as it was written. */
export function mapStops(road, change) {
  const stops = stopsOf(road);
  return stops.every((stop) => change(stop) === stop) ? road : withStops(road, stops.map(change));
}

/** The roads without those legs. A chain is left in pieces. */
export function cutLegs(roads, isCut) {
  return roads.flatMap((road) => {
    const pieces = [stopsOf(road).slice(0, 1)];
    for (const [from, to] of legsOf(road)) {
      if (isCut(from, to)) pieces.push([]);
      pieces.at(-1).push(to);
    }
    return pieces.length > 1 ? pieces.filter((stops) => stops.length > 1).map((stops) => withStops(road, stops)) : [road];
  });
}
