// The Charts panel.

import { thumbnail } from "../common/dialogs.js";
import { element, fill, paragraph } from "../common/dom.js";

export class Charts {
  element = element("div");

  constructor(api) {
    this.api = api;
  }

  /** Up to a completed turn or, for null, the last. */
  async show(sides, turn, { revision, phase, turn: inHand, first_turn: first }) {
    const asOf = String([turn, revision]);
    if (asOf === this.asOf) return;
    this.asOf = null;
    const last = turn ?? (phase === "open" ? inHand - 1 : inHand);
    if (last <= first) return fill(this.element, paragraph("There are charts once a turn has been played.", "quiet"));
    const picture = async (chart, side) => thumbnail(await this.api.blobUrl(`/charts/${chart}`, { side, turn }), `The ${chart} of ${side}`);
    const pictures = await Promise.all(sides.flatMap((side) => [picture("march", side), picture("strength", side)]));
    for (const old of this.element.querySelectorAll("img")) URL.revokeObjectURL(old.src);
    fill(this.element, paragraph("Click a chart to enlarge or save it.", "quiet"), pictures);
    this.asOf = asOf;
  }
}
