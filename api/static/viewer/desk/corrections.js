// The box for any of the umpire's phrases.

import { action, afterAPause, chips, element, fill, labelled, paragraph } from "../common/dom.js";
import { keepTyping } from "../common/storage.js";
import { listed } from "../common/words.js";

const EXAMPLES = 'One a line, as in "UNIT loses N", "place UNIT at PLACE" or "tell SEAT: TEXT". All are entered, or none.';

export class Corrections {
  #box = element("textarea", { rows: 3, required: true, spellcheck: false, autocapitalize: "off", ariaLabel: "Phrases" });
  #reason = element("input", { required: true });
  #readers = element("p", { id: "readers", className: "quiet", role: "status" });
  #trouble = element("div", { role: "alert" });

  constructor(api, desk) {
    Object.assign(this, { api, desk });
    this.emptiers = [keepTyping(this.#box, api.base, "phrases"), keepTyping(this.#reason, api.base, "reason")];
    const askSoon = afterAPause(() => this.#findReaders());
    this.#box.oninput = () => {
      this.#readers.textContent = "";
      askSoon();
    };
    this.element = element(
      "form",
      { onsubmit: (event) => event.preventDefault() },
      element("h3", {}, "Corrections"),
      paragraph(EXAMPLES, "quiet"),
      this.#box,
      labelled("Reason", this.#reason),
      this.#readers,
      this.#trouble,
      chips(action("Enter", () => this.#enter())),
    );
    if (this.#box.value) askSoon();
  }

  async #findReaders() {
    const text = this.#box.value;
    if (!text.trim()) return;
    const { readers } = await this.api.send("POST", "/umpire/preview", { text });
    if (text !== this.#box.value) return;
    const now = readers.length ? `${listed(readers)} will read the reason ${this.desk.isHolding ? "when you publish the turn" : "at once"}.` : "No player will read the reason now.";
    this.#readers.textContent = `${now} All can read it once the campaign has ended.`;
  }

  async #enter() {
    if (!this.element.reportValidity()) return;
    const rewind = this.#box.value.match(/\brewind (?:to )?turn (\d+)/i);
    if (rewind && !confirm(`Open turn ${rewind[1]} again, and undo everything since?`)) return;
    try {
      await this.desk.enter(this.#box.value, this.#reason.value);
    } catch ({ message }) {
      return fill(this.#trouble, paragraph(message, "bad"));
    }
    for (const empty of this.emptiers) empty();
    for (const part of [this.#readers, this.#trouble]) fill(part);
  }
}
