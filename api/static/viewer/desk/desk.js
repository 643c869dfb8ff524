// The umpire's desk. Every button here sends one of the umpire's phrases.

import { ask } from "../common/dialogs.js";
import { action, button, chips, disclosure, download, element, fill, labelled, listing, menu, paragraph } from "../common/dom.js";
import { linkTo, umpireToken } from "../common/links.js";
import { moment } from "../common/words.js";
import { report } from "../panels/report.js";
import { battleForm } from "./battle.js";
import { clock, publicReason } from "./clock.js";
import { Corrections } from "./corrections.js";
import { Seats } from "./seats.js";

export class Desk {
  element = element("div", { id: "desk" });
  /** Each battle's form, and each seat's held report, by what it shows. They outlast other news. */
  #parts = new Map();

  /** `onAnswer` is given the server's verdicts, or nothing if only the campaign has changed. */
  constructor(api, onAnswer) {
    Object.assign(this, { api, onAnswer });
    this.seats = new Seats(api, this);
    this.corrections = new Corrections(api, this);
  }

  async refresh(summary, offered) {
    if (offered.read_only) return fill(this.element, paragraph("This link can only look.", "quiet"));
    const { api } = this;
    const { phase } = summary;
    this.isHolding = phase === "review";
    const [overview, battles] = await Promise.all([api.get("/desk"), phase === "waiting" && api.get("/battles")]);
    const held = this.isHolding ? await this.#heldReports(summary, overview) : [];
    const parts = [
      ...(battles?.items ?? []).map((battle) => [[summary.turn, battle], () => battleForm(battle, summary.turn, this)]),
      ...held.map((each) => [each, () => disclosure(`What ${each.seat} will read`, element("div", { className: "held" }, report(each)))]),
    ].map(([shown, make]) => [JSON.stringify(shown), this.#parts.get(JSON.stringify(shown)) ?? make()]);
    this.#parts = new Map(parts);
    fill(
      this.element,
      element("h2", {}, `The desk, turn ${summary.turn}`),
      paragraph(this.isHolding && "No player has seen how this turn ends. The map shows it."),
      [...this.#parts.values()],
      this.#nextStep(summary),
      this.seats.show(overview, summary),
      letters(overview),
      phase !== "ended" && [clock(summary, this), this.corrections.element],
      element("h3", {}, "The record"),
      chips(
        action("Save the archive", async () => download(await api.blobUrl("/archive"), `${summary.title}.jsonl`)),
        action("Rewind…", () => this.#askToRewind(summary, offered.at_once)),
      ),
    );
  }

  /** All of the phrases or, if one is refused, none: it then throws the reasons. */
  async enter(text, reason) {
    const answer = await this.api.sendOnce("POST", "/umpire", { text, reason, atomic: true });
    const reasons = answer.refused.map((each) => `"${each.order}": ${each.reason}`);
    if (reasons.length) throw new Error(["Nothing was entered.", ...reasons].join("\n"));
    const { link } = this.api;
    if (answer.tokens.umpire) {
      umpireToken(link.campaign).value &&= answer.tokens.umpire;
      location.replace(linkTo(link, link.campaign, answer.tokens.umpire));
    }
    this.seats.showLinks(answer.tokens);
    this.onAnswer(answer);
  }

  #heldReports({ turn }, { seats }) {
    return Promise.all(seats.map(({ seat }) => this.api.get(`/turns/${turn}/report`, { as: seat, unpublished: true })));
  }

  #nextStep({ turn, phase }) {
    const step = (words, question, route) => {
      const work = async () => {
        if (!confirm(question)) return;
        await this.api.send("POST", `/turns/${turn}/${route}`);
        await this.onAnswer();
      };
      return chips(action(words, work, "main"));
    };
    if (phase === "review") return step(`Publish turn ${turn}`, `Show turn ${turn} to the players?`, "publish");
    const question = `Close turn ${turn} to orders, and resolve it?`;
    return ["open", "paused"].includes(phase) && step(`Resolve turn ${turn}`, question, "resolve");
  }

  #askToRewind({ turn, first_turn: first, phase }, atOnce) {
    const last = phase === "open" && !atOnce ? turn - 1 : turn;
    if (last <= first) throw new Error("No turn has been played, so there is nothing to rewind.");
    const which = menu(Array.from({ length: last - first }, (_, n) => [last - n, `Turn ${last - n}`]));
    const results = element("input", { type: "checkbox", checked: true });
    const [reason, reasonField] = publicReason();
    const contents = [
      paragraph("That turn opens again, and everything since is undone. The players cannot unsee it."),
      labelled("Play again from", which),
      labelled("Keep the results of table battles", results),
      reasonField,
    ];
    const phrase = () => `rewind turn ${which.value}${results.checked ? "" : " without results"}`;
    ask("Rewind the campaign?", contents, "Rewind", () => this.enter(phrase(), reason.value));
  }
}

function letters(overview) {
  const letter = ({ received, seat, sender, outcome, text }) =>
    disclosure(`${moment(received)}, from ${seat ?? sender} (${outcome})`, element("pre", {}, text));
  return listing("Letters that were not acted on", overview.letters.map(letter), "bare");
}
