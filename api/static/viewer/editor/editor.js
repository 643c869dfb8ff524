// A small editor: towns, roads, terrain and units on the umpire's own picture.

import { action, button, chips, element, fill, paragraph } from "../common/dom.js";
import { Stored } from "../common/storage.js";
import { Canvas } from "./canvas.js";
import { addUnits, asScenario, blankDrawing, putTown, withSizesToFit } from "./drawing.js";
import { surfaceOf } from "./surface.js";
import { game, roads, terrain, towns, units } from "./tools.js";

const TOOLS = { Game: game, Towns: towns, Roads: roads, Terrain: terrain, Units: units };
const MOST_UNDOS = 100;

/**
 * `given` has the `scenario` to edit, if there is one, `units` to add, and the `warnings` from reading
 * those. `save` is given the edited scenario, and the editor closes once that has worked.
 */
export async function openEditor(file, given, save) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().catch(() => Promise.reject(new Error(`${file.name} cannot be read as a picture.`)));
  new Editor({ name: file.name, url: image.src, size: [image.naturalWidth, image.naturalHeight] }, given, save);
}

class Editor {
  /** The town, unit or terrain that the tool in hand is working with. */
  chosen = null;
  #tool = "Game";
  #undos = [];
  #tabs = element("nav", { role: "tablist" });
  #panel = element("section", { role: "tabpanel" });
  #undo = button("Undo", () => {
    [this.drawing, this.chosen] = [JSON.parse(this.#undos.pop()), null];
    this.#save();
    this.show();
  });

  /** The browser keeps a drawing under its picture's name, to be taken up unless the scenario is another. */
  constructor(picture, { scenario, units, warnings }, save) {
    this.stored = new Stored("localStorage", "editor", picture.name, picture.size);
    const kept = !scenario || this.stored.value?.base === JSON.stringify(scenario) ? this.stored.value : null;
    const { base, drawing } = kept ?? { base: JSON.stringify(scenario), drawing: scenario ?? blankDrawing(picture) };
    Object.assign(this, { picture, warnings, base, drawing, surface: surfaceOf(drawing.map, picture.size) });
    addUnits(drawing, units);
    if (!drawing.sides.length) drawing.sides = [{ name: "Blue" }, { name: "Red" }];
    drawing.rules ??= { marching: {}, battles: {}, fog: {} };
    const [sheetOfPaper, trouble] = [element("div", { className: "paper" }), element("div", { role: "alert" })];
    const finished = () => asScenario(base ? this.drawing : withSizesToFit(this.drawing));
    const use = () => save(finished()).then(() => dialog.close(), ({ message }) => fill(trouble, paragraph(message, "bad")));
    const buttons = chips(this.#undo, button("Close", () => dialog.close()), action("Use this scenario", use, "main"));
    const header = element("header", {}, element("h1", {}, "Draw the scenario"), buttons);
    const dialog = element("dialog", { className: "editor" }, header, sheetOfPaper, element("aside", {}, this.#tabs, trouble, this.#panel));
    dialog.onclose = () => {
      this.canvas.close();
      dialog.remove();
      URL.revokeObjectURL(picture.url);
    };
    document.body.append(dialog);
    dialog.showModal();
    this.canvas = new Canvas(sheetOfPaper, picture, {
      click: (spot, town) => this.tool.click?.(spot, town),
      stroke: (spot, isFirst) => this.tool.stroke(spot, isFirst),
      moved: (town, spot) => this.change((it) => putTown(it, this.surface, town, spot)),
    });
    this.show();
  }

  /** Makes a change to the drawing, and shows it on the picture. */
  change(make, isNewStep = true) {
    if (isNewStep) this.#undos = [...this.#undos.slice(-MOST_UNDOS), JSON.stringify(this.drawing)];
    make(this.drawing);
    this.#save();
    this.#draw();
  }

  choose(chosen) {
    this.chosen = chosen;
    this.show();
  }

  /** On the panel's first box, so that a name can be typed at once. */
  focus() {
    this.#panel.querySelector("input").focus();
  }

  /** The picture and the tool's panel. */
  show() {
    const tab = (name) => {
      const made = button(name, () => {
        this.#tool = name;
        this.choose(null);
      });
      return Object.assign(made, { role: "tab", ariaSelected: String(name === this.#tool) });
    };
    this.#draw();
    this.tool = TOOLS[this.#tool](this);
    this.canvas.isPainting = Boolean(this.tool.stroke);
    fill(this.#tabs, Object.keys(TOOLS).map(tab));
    fill(this.#panel, this.tool.panel);
  }

  #save() {
    this.stored.value = { base: this.base, drawing: this.drawing };
  }

  #draw() {
    const surface = surfaceOf(this.drawing.map, this.picture.size);
    const shape = String([surface.isHex, surface.rows, surface.columns]);
    if (shape !== this.shape) this.canvas.layCells(surface);
    Object.assign(this, { surface, shape });
    this.#undo.disabled = !this.#undos.length;
    this.canvas.draw(this.drawing, surface, this.chosen);
  }
}
