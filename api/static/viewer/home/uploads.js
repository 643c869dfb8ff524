// The umpire's own files: choosing them, seeing their faults by line, and mending or drawing the scenario.

import { action, afterAPause, button, chips, disclosure, download, element, fill, listing, paragraph } from "../common/dom.js";
import { figure } from "../common/words.js";
import { named } from "../editor/drawing.js";
import { openEditor } from "../editor/editor.js";

const SCENARIO = /\.ya?ml$/i;
const JSON_FILE = /\.json$/i;
const PICTURE = /\.(png|jpe?g|webp)$/i;
const SHEET = /\.(xlsx|xlsm|ods|csv|tsv)$/i;
const DRAWN = "drawn.yaml";
const LONGEST_TO_EDIT = 500_000;

export class Uploads {
  /** The `outline` of the scenario and the `request` that holds it, while it is sound. */
  chosen = null;
  /** Each file by its name, with its bytes as they were when it was chosen. */
  #files = new Map();
  #list = element("div");
  #findings = element("div", { id: "findings", role: "status" });
  #text = element("textarea", { rows: 14, spellcheck: false, wrap: "off", autocapitalize: "off", ariaLabel: "The scenario file" });
  #editing = disclosure("Edit the scenario file here", this.#text);
  #checks = 0;

  /** `onChange` is given `chosen` whenever that changes. */
  constructor(api, onChange) {
    Object.assign(this, { api, onChange });
    const picker = element("input", { type: "file", multiple: true, ariaLabel: "Files" });
    picker.onchange = () => this.#add([...picker.files]).finally(() => (picker.value = ""));
    const checkSoon = afterAPause(() => this.#check(), 600);
    this.#text.oninput = () => {
      this.#files.set(this.#scenario.name, new File([this.#text.value], this.#scenario.name));
      this.#settle(null);
      checkSoon();
    };
    const hint = "A scenario and the files that it names or, to draw a new one, a picture of your map and a spreadsheet of units.";
    const zone = element("div", { className: "drop" }, element("b", {}, "Choose files, or drop them here"), element("small", {}, hint), picker);
    this.element = element("div", {}, zone, this.#list, this.#findings);
  }

  get #scenario() {
    return this.#last(SCENARIO) ?? this.#last(JSON_FILE);
  }

  #last(pattern) {
    return [...this.#files.values()].findLast(({ name }) => pattern.test(name));
  }

  async #add(files) {
    for (const file of files) {
      const copy = new File([await file.arrayBuffer()], file.name, { type: file.type });
      this.#files.delete(file.name);
      this.#files.set(file.name, copy);
    }
    await this.#show();
  }

  async #show() {
    const [scenario, picture] = [this.#scenario, this.#last(PICTURE)];
    const row = ({ name, size }) => {
      const remove = button("Remove", () => this.#files.delete(name) && this.#show(), "plain");
      remove.ariaLabel = `Remove ${name}`;
      return element("div", { className: "file" }, element("span", {}, name), element("small", {}, `${figure(size / 1000)} kB`), remove);
    };
    const text = scenario?.size < LONGEST_TO_EDIT && (await scenario.text());
    // A file that is not UTF-8 would lose its accents here.
    const mayEdit = text !== false && !/[\0\ufffd]/.test(text);
    if (mayEdit) this.#text.value = text;
    fill(
      this.#list,
      [...this.#files.values()].map(row),
      chips(
        picture && action(scenario ? "Edit it on the picture" : "Draw the scenario on this picture", () => this.#draw(), scenario ? "" : "main"),
        scenario && button("Save the scenario file", () => download(URL.createObjectURL(this.#scenario), this.#scenario.name)),
      ),
      mayEdit && this.#editing,
    );
    await this.#check();
  }

  async #draw() {
    const [scenario, sheet] = [this.#scenario, this.#last(SHEET)];
    const all = [...this.#files.values()];
    const files = await encoded(all.filter(({ name }) => !PICTURE.test(name)));
    const read = (source) => this.api.send("POST", "/scenarios/read", { scenario: source, files });
    const isSheetNew = sheet && (!scenario || (scenario.name === DRAWN && all.indexOf(sheet) > all.indexOf(scenario)));
    const [own, rows] = await Promise.all([scenario && read(scenario.name), isSheetNew && read({ units: sheet.name })]);
    const failed = [own, rows].find((each) => each && !each.data);
    if (failed) return this.#tell(failed);
    const picture = scenario ? this.#pictureOf(own.data) : this.#last(PICTURE);
    const given = { scenario: own?.data, units: rows ? rows.data.units : [], warnings: [own, rows].flatMap((each) => (each ? each.warnings : [])) };
    await openEditor(picture, given, async (data) => {
      const { text } = await this.api.send("POST", "/scenarios/write", { data, original: scenario?.name, files });
      if (scenario) this.#files.delete(scenario.name);
      this.#add([new File([text], scenario?.name.replace(JSON_FILE, ".yaml") ?? DRAWN)]);
    });
  }

  #pictureOf({ map: { image } }) {
    if (!image) throw new Error(`The scenario has no picture yet. Add "image: ${this.#last(PICTURE).name}" to its map.`);
    const wanted = String(image).split(/[/\\]/).at(-1);
    const picture = named([...this.#files.values()], wanted);
    if (!picture) throw new Error(`Add the scenario's picture, ${wanted}.`);
    return picture;
  }

  async #check() {
    const [check, scenario] = [this.#settle(null), this.#scenario];
    if (!scenario) {
      const isStuck = this.#files.size > 0 && !this.#last(PICTURE);
      return fill(this.#findings, paragraph(isStuck && "Add a scenario (.yaml), or a picture of your map (PNG, JPEG or WebP) to draw one on."));
    }
    fill(this.#findings, paragraph("Checking…", "quiet"));
    const request = { scenario: scenario.name, files: await encoded([...this.#files.values()]) };
    const failed = ({ message }) => ({ faults: [{ text: message }], warnings: [] });
    const found = await this.api.send("POST", "/scenarios/check", request).catch(failed);
    if (check !== this.#checks) return;
    this.#tell(found);
    if (found.scenario) this.#settle({ outline: found.scenario, request });
  }

  #settle(chosen) {
    this.onChange((this.chosen = chosen));
    return ++this.#checks;
  }

  #tell({ faults, warnings }) {
    const shown = ({ text, file, line }) =>
      file && file === this.#scenario?.name && this.#editing.isConnected ? button(text, () => this.#goTo(line), "plain") : text;
    fill(this.#findings, listing("To be mended", faults.map(shown), "bad"), listing("These may be mistakes", warnings.map(shown)));
  }

  #goTo(line) {
    const box = this.#text;
    const lines = box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    this.#editing.open = true;
    box.focus();
    box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.scrollTop = (box.scrollHeight * (line - 3)) / lines.length;
  }
}

/** As the API takes files: by name, in Base64. */
async function encoded(files) {
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = Object.assign(new FileReader(), { onerror: () => reject(reader.error) });
      reader.onload = () => resolve([file.name, reader.result.split(",")[1] ?? ""]);
      reader.readAsDataURL(file);
    });
  return Object.fromEntries(await Promise.all(files.map(read)));
}
