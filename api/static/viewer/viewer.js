// One campaign on the page. Whatever changes, `#update` fetches what is to be shown and shows it.

import { unlessMissing } from "./common/api.js";
import { byId, fill, listing, paragraph } from "./common/dom.js";
import { comment, counted } from "./common/words.js";
import { Desk } from "./desk/desk.js";
import { Frame } from "./frame.js";
import { Board } from "./map/board.js";
import { inLayers, withPlaces } from "./map/layers.js";
import { Choices } from "./orders/choices.js";
import { OrdersPanel, pastOrders } from "./orders/panel.js";
import { Sheet } from "./orders/sheet.js";
import { Charts } from "./panels/charts.js";
import { absentUnits, describe, explanation, roll } from "./panels/forces.js";
import { Forecast } from "./panels/forecast.js";
import { fetchReports, report } from "./panels/report.js";

const CHANGING = "roads,supply,tracks,plans,places,markers,units,sightings";
const MOST_UNITS_TO_ORDER = 100;

export class Viewer {
  /** The completed turn that is shown, or null for the present. */
  turn = null;
  /** The ids of the features that have been clicked. */
  chosen = [];
  /** What is out of date: the `summary`, the `map`, or only the `panel`. */
  #stale = new Set();
  /** Each reader's own panels, so that the umpire loses nothing by looking through other eyes. */
  #readers = new Map();
  #told = null;

  constructor(api) {
    this.api = api;
  }

  async open() {
    const { api } = this;
    const [own, ground] = await Promise.all([api.get(""), api.get("/map", { layer: "hexes,roads,places" })]);
    const picture = ground.legend.image && (await api.blobUrl("/map/image").catch(unlessMissing));
    Object.assign(this, { legend: ground.legend, seat: own.seat });
    this.frame = new Frame(own, this.legend, {
      turn: (turn) => this.#change({ turn }, "map"),
      seat: (seat) => this.#change({ seat, chosen: [] }, "summary"),
      tab: () => this.#change({}, "panel"),
      overlay: () => this.#draw(),
    });
    this.board = new Board(byId("map"), { ...ground, picture }, (features, click) => this.#click(features, click));
    await this.#update("summary");
    this.board.closeIn(inLayers(this.features, "units", "sightings"), this.#ownUnits());
    if (own.seat === "umpire" && !this.offered.read_only && own.phase !== "ended") this.frame.turnTo("orders");
    addEventListener("keydown", ({ key, target }) => key === "Escape" && !target.closest("dialog") && this.#change({ chosen: [] }, "panel"));
    api.listen(own.revision, () => this.#update("summary"), (state) => {
      this.frame.showConnection(state);
      if (state === "live" && this.#stale.size) this.#update("summary");
    });
  }

  #change(changes, stale) {
    Object.assign(this, changes);
    for (const id of ["verdicts", "latest"]) fill(byId(id));
    this.#hideChoices();
    return this.#update(stale);
  }

  /** However often it is called while at work, it goes round only once more. What fails stays stale. */
  #update(stale) {
    this.#stale.add(stale);
    const steps = { summary: () => this.#showSummary(), map: () => this.#showMap(), panel: () => this.#showPanel() };
    const work = async () => {
      for (let step; (step = Object.keys(steps).find((each) => this.#stale.delete(each))); ) {
        await steps[step]().catch((error) => {
          this.#stale.add(step);
          throw error;
        });
      }
    };
    if (!this.frame.isBusy) {
      this.frame.isBusy = true;
      this.updating = work().finally(() => (this.frame.isBusy = false));
    }
    return this.updating;
  }

  #readerAt(seat) {
    if (this.#readers.has(seat)) return this.#readers.get(seat);
    const api = this.api.as(seat);
    const onAnswer = (answer) => this.#tell(answer);
    const reader = { api, choices: {}, charts: new Charts(api), forecast: new Forecast(api, seat) };
    if (seat === "umpire") reader.orders = new Desk(api, onAnswer);
    else if (seat !== "spectator") {
      const sheet = new Sheet(api, seat, onAnswer);
      reader.orders = new OrdersPanel(sheet);
      reader.choices = { forces: new Choices(sheet, this.board), orders: new Choices(sheet, this.board) };
    }
    this.#readers.set(seat, reader);
    return reader;
  }

  #tell(answer) {
    const { accepted, refused, warnings, notes = [], tokens = {} } = answer ?? {};
    // The desk shows a new link itself, with a button to copy it.
    const hasNoToken = (note) => !Object.values(tokens).some((token) => note.includes(token));
    const told = answer && [
      paragraph(this.summary.seat === "umpire" ? "Entered." : `${counted(accepted.length, "order")} accepted${refused.length ? `, ${refused.length} refused` : ""}.`),
      notes.filter(hasNoToken).map((note) => paragraph(note)),
      listing("", refused.map(comment), "bad"),
      listing("", warnings.map((each) => `Warning on ${comment(each)}`), "caution"),
    ];
    fill(byId("verdicts"), told);
    return this.#update("summary");
  }

  async #showSummary() {
    const reader = this.#readerAt(this.seat);
    const [summary, offered] = await Promise.all([reader.api.get(""), reader.api.get("/choices")]);
    await reader.orders?.refresh(summary, offered);
    // After a rewind, the turn that was on show may never have happened.
    if (this.turn >= summary.turn) this.turn = null;
    if (summary.turn !== this.summary?.turn) fill(byId("verdicts"));
    if (summary.phase !== this.summary?.phase) byId("orders").scrollTop = 0;
    if (reader !== this.reader) {
      this.#told = null;
      this.#hideChoices();
    }
    Object.assign(this, { reader, summary, offered });
    this.frame.offerTabs(summary.seat, offered.read_only);
    this.#stale.add("map");
  }

  async #showMap() {
    const { reader, reader: { api }, turn, summary } = this;
    const [map, reports] = await Promise.all([
      api.get("/map", { layer: CHANGING, turn }),
      fetchReports(api, turn, summary),
    ]);
    this.features = withPlaces(map.features);
    this.#draw();
    const isNewcomer = summary.turn === summary.first_turn + 1 && summary.phase === "open" && reader.choices.forces && !this.offered.read_only;
    fill(byId("report"), isNewcomer && paragraph("Click a counter to give an order, or type your orders under Orders.", "notice"), reports.map(report));
    if (this.offered.at_once && turn === null) this.#announce(reports.toReversed());
    if (turn === this.turn) this.frame.show(summary, turn);
    this.#stale.add("panel");
  }

  /** An order that is carried out at once has its result told beside it. */
  #announce(reports) {
    const lines = new Map(reports.flatMap(({ turn, news }) => news.map((line) => [`${turn} ${line}`, line])));
    const fresh = [...lines].filter(([key]) => this.#told?.has(key) === false).map(([, line]) => line);
    if (fresh.length && this.frame.tab !== "report") fill(byId("latest"), listing("", fresh));
    this.#told = lines;
  }

  async #showPanel() {
    const { frame: { tab }, reader, turn, summary } = this;
    this.#draw();
    if (tab === "forces") await this.#showForces();
    if (tab === "orders") await this.#showOrders();
    if (tab === "charts" || tab === "forecast") fill(byId(tab), reader[tab].element);
    if (tab === "charts") await reader.charts.show(this.#sidesInView().map(({ name }) => name), turn, summary);
    if (tab === "forecast") await reader.forecast.show(summary);
  }

  async #showOrders() {
    const { reader: { api, orders, choices }, turn, summary, offered } = this;
    if (turn === null) {
      fill(byId("orders"), orders.element, choices.orders?.element);
      return choices.orders?.show(offered);
    }
    const seats = summary.seat === "umpire" ? this.legend.sides.flatMap((side) => side.seats) : [summary.seat];
    fill(byId("orders"), await pastOrders(api, seats, turn, summary, offered.at_once));
  }

  async #showForces() {
    const { reader: { api, choices }, turn, chosen: ids } = this;
    // A unit on the map has all that its card needs among its properties.
    const state = !inLayers(this.#chosenFeatures(), "units").length && (await api.get("/state", { turn }));
    const absent = state ? absentUnits(state, turn === null ? this.offered.newcomers : [], this.features) : [];
    const features = [...this.features, ...absent];
    const chosen = features.filter(({ id }) => ids.includes(id));
    const units = inLayers(chosen, "units", "lost");
    const own = [...this.#ownUnits(), ...inLayers(absent, "coming")];
    const names = own.filter((unit) => chosen.includes(unit)).map(({ properties }) => properties.name);
    const mayOrder = turn === null && names.length > 0 && names.length <= MOST_UNITS_TO_ORDER;
    const [offered, why] = await Promise.all([
      // A unit that has been ordered to join another takes no more orders.
      mayOrder && api.get("/choices", { unit: names }).catch(unlessMissing),
      units.length === 1 && api.get("/why", { unit: units[0].properties.name, turn }),
    ]);
    const choose = (members) => {
      this.board.bringIntoView(inLayers(members, "units"));
      this.#change({ chosen: members.map(({ id }) => id) }, "panel");
    };
    const rest = why ? explanation(why) : roll(inLayers(units, "units"), choose);
    fill(byId("forces"), describe(chosen, features, state, choose), offered && choices.forces.element, rest);
    if (offered && this.frame.tab === "forces") choices.forces.show(offered, names);
    else this.#hideChoices();
    if (String(ids) !== this.described) byId("forces").scrollTop = 0;
    this.described = String(ids);
  }

  #hideChoices() {
    for (const choices of Object.values(this.reader?.choices ?? {})) choices.hide();
  }

  /** Supply is shown for one side, and its lines only for the chosen units if there are any. */
  #draw() {
    const units = inLayers(this.#chosenFeatures(), "units").map(({ properties }) => properties);
    const side = units[0]?.side ?? this.#sidesInView()[0].name;
    const isShown = ({ properties: { layer, side: its, unit } }) => {
      const isWanted = !unit || !units.length || units.some(({ name }) => name === unit);
      return this.frame.shows(layer) && (layer !== "supply" || (its === side && isWanted));
    };
    this.board.draw(this.features.filter(isShown), this.chosen);
  }

  #click(features, { latlng, originalEvent }) {
    const isForce = inLayers(features, "units", "sightings").length > 0;
    const place = inLayers(features, "places")[0]?.properties.name;
    if (!isForce && this.reader.choices[this.frame.tab]?.click(latlng, place)) return;
    const isAdding = originalEvent?.shiftKey && inLayers(features, "units").length > 0;
    const kept = isAdding ? inLayers(this.#chosenFeatures(), "units") : [];
    this.chosen = [...kept, ...features].map(({ id }) => id);
    this.frame.turnTo(features.length ? "forces" : this.frame.tab);
  }

  #chosenFeatures() {
    return this.features.filter(({ id }) => this.chosen.includes(id));
  }

  #ownUnits() {
    return inLayers(this.features, "units").filter(({ properties }) => properties.seat === this.summary.seat);
  }

  /** A seat's own, or all of them for the umpire and spectators. */
  #sidesInView() {
    const { sides } = this.legend;
    const own = sides.filter(({ seats }) => seats.includes(this.summary.seat));
    return own.length ? own : sides;
  }
}
