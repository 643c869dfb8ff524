// The picture, with the drawing over it. It reports what is clicked, dragged and painted.

import { element } from "../common/dom.js";
import { named, spotOf, terrainAt } from "./drawing.js";
import { stopsOf } from "./roads.js";
import { terrainRows } from "./surface.js";

const ROAD = { color: "#7a4a12", weight: 4, interactive: false };
const CELL = { color: "#333", weight: 0.6, opacity: 0.5, interactive: false };
const LANE = { color: "#2f7fd0", weight: 3, dashArray: "4 6", interactive: false };
const OTHER_PAINT = "#8d5fb0";
const PAINT = { ".": null, f: "#3f8a2f", h: "#b9873a", m: "#3fa595", t: "#6d5448", w: "#2f7fd0" };

const latLng = ([x, y]) => L.latLng(-y, x);
const isRepeat = ({ detail: clicks, target }) => clicks > 1 && !target.closest(".leaflet-control");

function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

export class Canvas {
  #cells = new Map();

  /** `on` has functions for a `click` on a point or a town, a town that is `moved`, and a `stroke`. */
  constructor(container, { url, size }, on) {
    const options = { crs: L.CRS.Simple, minZoom: -6, maxZoom: 3, zoomSnap: 0.25, attributionControl: false, doubleClickZoom: false };
    Object.assign(this, { size, on, map: L.map(container, options), renderer: L.canvas() });
    const bounds = L.latLngBounds(latLng([0, 0]), latLng(size));
    L.imageOverlay(url, bounds, { pane: "tilePane", alt: "Your map" }).addTo(this.map);
    this.map.fitBounds(bounds, { padding: [12, 12], animate: false });
    [this.grid, this.drawn] = [L.layerGroup().addTo(this.map), L.layerGroup().addTo(this.map)];
    this.map.on("click", ({ latlng }) => bounds.contains(latlng) && on.click(this.#spot(latlng)));
    // The second click of a double click would undo the first, or take the focus from a new town's name.
    for (const type of ["mousedown", "click"]) container.addEventListener(type, (event) => isRepeat(event) && ignore(event), true);
    container.onpointerdown = container.onpointermove = (event) => {
      const at = this.map.mouseEventToLatLng(event);
      const isPainting = !this.map.dragging.enabled() && event.buttons === 1 && !event.target.closest(".leaflet-control");
      if (isPainting && bounds.contains(at)) on.stroke(this.#spot(at), event.type === "pointerdown");
    };
    this.resizing = new ResizeObserver(() => this.map.invalidateSize());
    this.resizing.observe(container);
  }

  close() {
    this.resizing.disconnect();
    this.map.remove();
  }

  /** While it is, dragging paints and does not move the map. */
  set isPainting(isPainting) {
    this.map.dragging[isPainting ? "disable" : "enable"]();
    this.map.getContainer().classList.toggle("painting", isPainting);
  }

  /** Only a grid has cells. */
  layCells(surface) {
    this.grid.clearLayers();
    const cell = (name) => [name, L.polygon(surface.corners(name).map(latLng), { ...CELL, renderer: this.renderer }).addTo(this.grid)];
    this.#cells = new Map(surface.rowsFromTheTop?.flat().map(cell));
  }

  draw(drawing, surface, chosen) {
    const { map, sides, units } = drawing;
    const rows = terrainRows(map);
    for (const [name, cell] of this.#cells) {
      const { [terrainAt(rows, name)]: fillColor = OTHER_PAINT } = PAINT;
      if (fillColor !== cell.options.fillColor || cell.options.fill !== Boolean(fillColor)) cell.setStyle({ fill: Boolean(fillColor), fillColor, fillOpacity: 0.45 });
    }
    this.drawn.clearLayers();
    const spot = (at) => spotOf(drawing, surface, at);
    for (const [links = [], style] of [[map.roads, ROAD], [map.lanes, LANE]]) {
      for (const link of links) L.polyline(stopsOf(link).map(spot).filter(Boolean).map(latLng), style).addTo(this.drawn);
    }
    for (const town of map.places.filter(({ at }) => surface.pixelOf(at))) {
      const mark = element("div", { className: `town ${town === chosen ? "chosen" : ""}` }, element("span", {}, town.name));
      const pin = this.#pin(surface.pixelOf(town.at), mark, { draggable: true, zIndexOffset: 1000 });
      pin.getElement().ariaLabel = town.name;
      pin.on("click", () => this.on.click(surface.pixelOf(town.at), town));
      pin.on("dragend", () => this.on.moved(town, this.#spot(pin.getLatLng())));
    }
    for (const here of Map.groupBy(units.filter(({ at }) => spot(at)), ({ at }) => String(spot(at))).values()) {
      const bySide = Map.groupBy(here, ({ side }) => named(sides, side)?.name ?? side);
      const flags = [...bySide].map(([side, its]) => element("div", {}, `${side}: ${its.length}`));
      this.#pin(spot(here[0].at), element("div", { className: "flags" }, flags), { interactive: false, keyboard: false });
    }
  }

  #pin(at, html, options) {
    return L.marker(latLng(at), { icon: L.divIcon({ html, className: "pin", iconSize: [0, 0] }), ...options }).addTo(this.drawn);
  }

  #spot({ lat, lng }) {
    return [lng, -lat].map((each, axis) => Math.round(Math.min(Math.max(each, 0), this.size[axis])));
  }
}
