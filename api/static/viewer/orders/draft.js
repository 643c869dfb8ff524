// One order before it is given: its line, which can be edited, and what would come of it.

import { action, afterAPause, button, chips, element, fill, listing, paragraph, table } from "../common/dom.js";
import { condition, figure, where } from "../common/words.js";

const MOST_OUTLOOKS = 3;
const TURNS_AT_REST = 3;

export class Draft {
  #line = element("textarea", { rows: 2, spellcheck: false, autocapitalize: "off", ariaLabel: "The order" });
  #verdict = element("div");
  #outlooks = element("div");
  #give = action("Give this order", () => this.on.give(this.#line.value), "main");
  /** Counts changes, so that the answer about an earlier line is not shown for a later one. */
  #edits = 0;

  /** `on` has functions to `give` the order, to go `back`, and to show the `ways` that it takes. */
  constructor(sheet, { units, readOnly }, on) {
    Object.assign(this, { sheet, api: sheet.api, units, on });
    const foreseeSoon = afterAPause(() => this.foresee());
    this.#line.oninput = () => {
      this.#forget();
      foreseeSoon();
    };
    this.otherButtons = element("span");
    this.element = element(
      "div",
      { className: "draft", hidden: true },
      this.#line,
      this.#verdict,
      paragraph(readOnly && "This link can only look. To give the order, send that line by letter.", "quiet"),
      chips(!readOnly && this.#give, this.otherButtons, button("Cancel", on.back)),
      this.#outlooks,
    );
  }

  /** An order in its JSON form, which the server puts into words, or null for none. */
  async propose(json) {
    const edits = this.#forget();
    if (!json) {
      this.element.hidden = true;
      return this.on.ways([]);
    }
    const read = await this.#preview({ orders: [json], turns: 0 }, edits);
    if (!read) return;
    this.#line.value = read.understood[0]?.text ?? read.refused[0].order;
    await this.foresee();
    this.#give.scrollIntoView({ block: "nearest" });
  }

  async foresee() {
    const [text, edits] = [this.#line.value, this.#edits];
    const lines = this.sheet.with(text);
    const preview = await this.#preview({ text: lines }, edits);
    if (!preview) return;
    const isNew = ({ line }) => line > lines.split("\n").length - text.trimEnd().split("\n").length;
    const [refusals, warnings] = [preview.refused, preview.warnings].map((all) => all.filter(isNew).map(({ reason }) => reason));
    const isSound = !refusals.length && preview.understood.some(isNew);
    const odds = preview.odds.filter(isNew).map((each) => paragraph(each.text, "odds"));
    this.#give.disabled = !isSound;
    fill(this.#verdict, listing("", refusals, "bad"), listing("", warnings, "caution"), odds, paragraph(this.#aboutTyping(), "unsent"));
    const foreseen = isSound ? preview.units.filter(({ name }) => this.units.includes(name)) : [];
    fill(this.#outlooks, preview.turns > 0 && foreseen.slice(0, MOST_OUTLOOKS).map(outlook));
    // An advance after an attack would be by the preview's dice, and no promise.
    const isDiced = this.sheet.atOnce && !preview.understood.filter(isNew).every(({ json }) => "to" in json);
    this.on.ways(isDiced ? [] : foreseen.map(({ geometry }) => geometry));
  }

  #forget() {
    this.#give.disabled = true;
    return ++this.#edits;
  }

  /** Null if it fails, or if the order has changed meanwhile. */
  async #preview(plan, edits) {
    const preview = await this.api.send("POST", "/preview", plan).catch((error) => error);
    if (edits !== this.#edits) return null;
    this.element.hidden = false;
    if (!(preview instanceof Error)) return preview;
    fill(this.#verdict, paragraph(preview.message, "bad"));
    return null;
  }

  #aboutTyping() {
    if (!this.sheet.isUnsent) return null;
    return `What you have typed under Orders is ${this.sheet.atOnce ? "not" : "also"} sent with this.`;
  }
}

function outlook({ name, way, arrives, stages }) {
  const isAtRest = way.length < 2;
  const last = isAtRest ? stages[0].turn + TURNS_AT_REST - 1 : arrives ?? Infinity;
  const row = (each) => [each.turn, [where(each.at), element("small", {}, condition(each).join(", "))], figure(each.strength)];
  const fate = isAtRest ? "stays where it is" : arrives ? `should arrive in turn ${arrives}` : "is not seen to arrive";
  return [
    element("h3", {}, `${name} ${fate}`),
    table(["Turn", "Where", "Strength"], stages.filter(({ turn }) => turn <= last).map(row)),
  ];
}
