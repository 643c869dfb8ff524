// A battle that was fought at the table: its losses, its winner and the retreat, entered whole.

import { action, chips, element, fill, labelled, menu, paragraph, table } from "../common/dom.js";
import { keepTyping } from "../common/storage.js";
import { figure, listed } from "../common/words.js";

const DRAW = ":draw";

/** A name in quotation marks is never taken for words of the phrase. */
const quoted = (name) => (name.includes('"') ? name : `"${name}"`);

export function battleForm({ place, sides, units }, turn, desk) {
  const winner = menu([["", "Choose…"], ...sides, [DRAW, "Nobody: a draw"]], { required: true });
  const rows = units.map((unit) => ({
    ...unit,
    lost: element("input", { type: "number", min: 0, max: unit.strength, placeholder: "0", ariaLabel: `${unit.name} lost` }),
    to: menu([["", "As the rules say"], ...unit.retreats], { ariaLabel: `${unit.name} retreats to` }),
  }));
  const controls = [winner, ...rows.flatMap(({ lost, to }) => [lost, to])];
  const emptiers = controls.map((control) => keepTyping(control, desk.api.base, turn, place, control.ariaLabel));
  const [retreats, trouble] = [element("div"), element("div", { role: "alert" })];
  const survives = ({ lost, strength }) => !(lost.valueAsNumber >= strength);
  const beaten = () => rows.filter((row) => winner.value && ![row.side, DRAW].includes(winner.value) && survives(row));
  const fields = new Map(rows.map((row) => [row, labelled(`${row.name} retreats to`, row.to)]));

  function phrases() {
    return [
      ...rows.filter(({ lost }) => lost.valueAsNumber).map(({ name, lost }) => `${quoted(name)} loses ${lost.valueAsNumber}`),
      ...beaten().filter(({ to }) => to.value).map(({ name, to }) => `retreat ${quoted(name)} to ${quoted(to.value)}`),
      `result at ${quoted(place)}: ${winner.value === DRAW ? "draw" : `winner ${quoted(winner.value)}`}`,
    ];
  }

  const enter = action("Enter the result", async () => {
    if (!form.reportValidity()) return;
    try {
      await desk.enter(phrases().join("\n"), "fought at the table");
    } catch ({ message }) {
      return fill(trouble, paragraph(message, "bad"));
    }
    for (const empty of emptiers) empty();
  }, "main");

  const cells = ({ name, side, strength, lost }) => [[name, element("small", {}, side)], figure(strength), lost];
  const form = element(
    "form",
    { className: "battle", ariaLabel: `The battle at ${place}`, onsubmit: (event) => event.preventDefault() },
    element("h3", {}, `${listed(sides)} at ${place}`),
    table(["Unit", "Strength", "Lost"], rows.map(cells)),
    labelled("Winner", winner),
    retreats,
    trouble,
    chips(enter),
  );
  form.oninput = () => fill(retreats, beaten().filter((row) => row.retreats.length).map((row) => fields.get(row)));
  form.oninput();
  return form;
}
