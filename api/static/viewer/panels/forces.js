// The Forces panel: what has been clicked, and why it is as it is.

import { isUnsupplied } from "../map/counters.js";
import { button, element, listing, paragraph, tinted } from "../common/dom.js";
import { grouped, inLayers } from "../map/layers.js";
import { condition, counted, figure, named, placed, where } from "../common/words.js";

/** Units that are no longer on the map, or not yet, in the form of features. */
export function absentUnits({ units }, newcomers, features) {
  const onTheMap = new Set(features.map(({ id }) => id));
  const feature = (layer, unit) => ({ id: `units/${unit.name}`, properties: { layer, ...unit } });
  const lost = Object.entries(units).map(([name, unit]) => feature("lost", { name, ...unit }));
  return [...newcomers.map((unit) => feature("coming", unit)), ...lost].filter(({ id }) => !onTheMap.has(id));
}

export function describe(chosen, features, state, choose) {
  if (chosen.length) return [button("‹ All forces", () => choose([]), "plain back"), about(chosen, features, state)];
  const all = inLayers(features, "units");
  const absent = (heading, layer) => {
    const rows = inLayers(features, layer).map((each) => row(each.properties, () => choose([each])));
    return rows.length > 0 && [element("h3", {}, heading), rows];
  };
  const hint = all.length ? "Click a counter, or a name below." : "No troops are known to you.";
  return [paragraph(hint, "quiet"), absent("New in this turn", "coming"), roll(all, choose), absent("Lost", "lost"), affairs(state)];
}

function affairs({ sides, values }) {
  const side = ([name, each]) => listing(name, [...condition(each), ...named(each.stats)]);
  return [Object.entries(sides).map(side), listing("The campaign", named(values))];
}

function about(chosen, features, state) {
  const all = chosen.map(({ properties }) => properties);
  if (all.some(({ layer }) => layer !== "units")) return all.map((each) => OTHERS[each.layer]?.(each, features, state) ?? unit(each, features));
  if (all.length === 1) return unit(all[0], features);
  const strength = all.reduce((sum, each) => sum + each.strength, 0);
  const [at, elsewhere] = new Set(all.map((each) => placed(each.place ?? each.at)));
  return [
    element("h2", {}, counted(all.length, "unit"), !elsewhere && ` ${at}`),
    paragraph(`${all[0].side}, strength ${figure(strength)}`, "quiet"),
  ];
}

/** A button for each unit, under one for its group. */
export function roll(units, choose) {
  const groups = grouped(units, ({ properties: { side, group } }) => (group ? `${side}: ${group}` : side));
  return [...groups].map(([name, members]) => [
    element("h3", {}, button(name, () => choose(members), "plain")),
    members.map((member) => row(member.properties, () => choose([member]))),
  ]);
}

/** A reply from `/why`: what happened to a unit, the latest first. Each opens to show its causes. */
export function explanation({ chains }) {
  const told = chains.toReversed().map(({ steps: [event, ...causes] }, n) => {
    const lines = causes.map(({ link, text }) => [element("em", {}, link), ` ${text}`]);
    const summary = element("summary", {}, element("span", { className: "quiet" }, `Turn ${event.turn}. `), event.text);
    return element("details", { className: "why", open: n === 0 }, summary, listing("", lines));
  });
  return told.length > 0 && [element("h3", {}, "Why it is as it is"), told];
}

function row(each, onclick) {
  const cells = [each.name, each.place ?? (each.at.from ? `toward ${each.at.to}` : where(each.at)), figure(each.strength)];
  const className = `row ${isUnsupplied(each) ? "bad" : ""}`;
  const made = button(cells.map((cell) => element("span", {}, cell)), onclick, className);
  return tinted(made, each["marker-color"] ?? "var(--rule)");
}

function unit(each, features) {
  const [supply, plans] = ["supply", "plans"].map((layer) =>
    inLayers(features, layer)
      .map(({ properties }) => properties)
      .filter(({ unit: name }) => name === each.name),
  );
  const lines = supply.filter(({ kind }) => kind === "line").map((line) => lineBack(line, supply));
  const unsaid = (facts) => facts.filter((fact) => !each.remarks.includes(fact)).join(", ");
  const strength = `strength ${figure(each.strength)} of ${figure(each.full)}`;
  return [
    element("h2", {}, each.name),
    paragraph(`${each.side} ${each.kind} ${placed(each.place ?? each.at)}, ${strength}`, "quiet"),
    paragraph(unsaid(condition(each)), isUnsupplied(each) ? "bad outcome" : "outcome"),
    listing("", [...each.remarks, ...plans.map(wayAhead), ...lines]),
    paragraph(unsaid(named(each.stats)), "quiet"),
  ];
}

function wayAhead({ way: [, ...ahead] }) {
  const by = ahead.slice(0, -1).map(where).join(", ");
  return `its way leads ${by && `by ${by} `}to ${where(ahead.at(-1))}`;
}

function lineBack({ source, open, way }, supply) {
  const cut = supply.find((each) => each.kind === "cut" && each.source === source);
  const state = open ? "open" : cut ? `cut ${placed(cut.at)}` : "too long";
  return `its line to the ${source} at ${where(way.at(-1))} is ${state}`;
}

function wayOut(place, { from, to, kind, going = kind, miles, cost, closed }) {
  if (![from, to].includes(place) || kind === "river") return null;
  const facts = [miles && counted(miles, "mile"), cost > 1 && `counts as ${cost}`, closed && "closed"].filter(Boolean);
  return [`${going} to ${from === place ? to : from}`, ...facts].join(", ");
}

const card = (title, ...lines) => [element("h2", {}, title), listing("", lines.flat().filter(Boolean))];

const OTHERS = {
  coming: (unit) => card(unit.name, `${unit.side} ${unit.kind}, strength ${figure(unit.strength)}`, `starts this turn ${placed(unit.at)}`),
  lost: (unit) => card(unit.name, `${unit.side} ${unit.kind}, last ${placed(unit.at)}`, condition(unit)),
  places: (place, features, state) =>
    card(
      place.name,
      place.holder ? `held by ${place.holder}` : "held by nobody",
      named(state.places[place.name].stats),
      place.tags,
      condition(place),
      inLayers(features, "roads").map(({ properties }) => wayOut(place.name, properties)),
    ),
  markers: (marker) => card(`${marker.side} ${marker.kind}`, placed(marker.at)),
  sightings: (seen) =>
    card(
      seen.title,
      `${seen.id}, ${placed(seen.at)}`,
      `strength ${figure(seen.least)} or more`,
      seen.age ? `last seen ${counted(seen.age, "turn")} ago` : seen.in_view ? "in sight" : "seen earlier, and now out of sight",
    ),
};
