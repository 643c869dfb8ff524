// The Report panel.

import { unlessMissing } from "../common/api.js";
import { disclosure, element, listing, paragraph } from "../common/dom.js";
import { comment, condition, figure, listed, named } from "../common/words.js";

/** Of a completed turn or, for null, the latest that have anything to tell, the newest first. */
export async function fetchReports(api, turn, { turn: inHand, phase }) {
  const fetched = (number) => api.get(`/turns/${number}/report`);
  if (turn !== null) return [await fetched(turn)];
  // A turn has a report so far if it is played at once, waits for the table, or has the umpire's word.
  const soFar = await fetched(inHand).catch(unlessMissing);
  const hasNews = soFar && (soFar.news.length || soFar.battles.length || soFar.receipt);
  if (hasNews && phase !== "open") return [soFar];
  // The enemy's last player turn, which is the one to be answered, may be in the turn before.
  return [hasNews && soFar, await fetched(inHand - 1)].filter(Boolean);
}

export function report(told) {
  const { turn, receipt, decisions, messages } = told;
  return element(
    "article",
    {},
    element("h2", {}, turn ? `Turn ${turn}${receipt ? "" : ", so far"}` : "The opening position"),
    paragraph(told.dates, "quiet"),
    paragraph(told.outcome, "outcome"),
    paragraph(told.briefing),
    listing("To decide", decisions, "outcome"),
    listing("Messages", messages),
    told.battles.map(battle),
    listing("Refused", told.refused.map(comment), "bad"),
    listing("Warnings", told.warnings.map(comment)),
    listing("News", told.news.filter((line) => !messages.includes(line) && !decisions.includes(line))),
    told.sides.map(side),
    told.dice.length > 0 && disclosure("Dice of which nothing came", listing("", told.dice)),
    receipt && element("p", { className: "quiet receipt" }, `Receipt ${receipt}`),
  );
}

function battle({ place, ground, attackers, arrivals, forces, facing }) {
  const arrival = ({ side, road, when, units }) =>
    [side, road ? `from ${road}` : "on the field at the start", when].filter(Boolean).join(", ") + (units.length ? `: ${listed(units)}.` : ".");
  const unit = (it) => [element("b", {}, it.name), `: ${[`${figure(it.strength)} ${it.kind}`, ...it.tags, ...named(it.stats), ...condition(it), ...it.remarks].join("; ")}`];
  const plan = [
    attackers.length ? `The attack is by ${listed(attackers)}.` : "Neither side has the defence.",
    ground.length && `The ground: ${ground.join(", ")}.`,
    ...arrivals.map(arrival),
    facing.length && `Facing you: ${facing.join("; ")}.`,
  ];
  const rosters = Object.entries(forces).map(([side, units]) => listing(`${side} at ${place}`, units.map(unit)));
  return [listing(`To be fought at the table: ${place}`, plan.filter(Boolean)), rosters];
}

function side(each) {
  const losses = Object.entries(each.losses).map(([how, lost]) => `${figure(lost)} ${how}`);
  const lost = each.lost ? `, lost ${figure(each.lost)} (${losses.join(", ")})` : "";
  const joined = each.joined ? `, ${figure(each.joined)} joined` : "";
  // Under fog an enemy is listed for its markers alone, and its strength is not known.
  const strength = each.units.length || each.lost ? [`strength ${figure(each.strength)}${lost}${joined}`] : [];
  return listing(each.side, [...strength, ...condition(each), ...each.notices]);
}
