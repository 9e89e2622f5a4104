import {h} from "./dom.js";
import {layOut, segmentFrom} from "./lanes.js";
import {GUTTER, laneHeight, paint, trackWidth} from "./paint.js";
import {colours} from "./theme.js";

const MAX_ZOOM = 4096;
const DRAG_PIXELS = 4;

/** The lanes, with their mouse and keys. The canvas is only as high as the view, however many partitions scroll by. */
export class MapCanvas {
  #canvas = h("canvas", {tabindex: 0, role: "application"});
  #spacer = h("div", this.#canvas);
  element = h("div.lanes", this.#spacer);
  #view = {from: 0, zoom: 1};
  #selected = -1;
  #map;
  #layout;
  #highlighted;
  #listener;

  /** The listener has point(index) and select(index), where -1 is no segment. */
  constructor(signal, listener) {
    this.#listener = listener;
    const resizing = new ResizeObserver(() => this.#draw());
    resizing.observe(this.element);
    signal.addEventListener("abort", () => resizing.disconnect());
    addEventListener("themed", () => this.#draw(), {signal});
    this.element.onscroll = () => this.#draw();
    this.#canvas.onkeydown = event => this.#press(event);
    this.#canvas.onpointerleave = () => listener.point(-1);
    this.#canvas.onwheel = event => this.#wheel(event);
    this.#followDrags();
  }

  show(map, label, selectedName, highlighted) {
    if (map !== this.#map) this.#layout = layOut(map);
    this.#map = map;
    this.#selected = map.names.indexOf(selectedName);
    this.#highlighted = highlighted;
    this.#canvas.setAttribute("aria-label", `${label}. Arrow keys choose a segment; plus and minus zoom.`);
    this.#spacer.style.height = `${this.#layout.lanes.length * this.#laneHeight()}px`;
    this.#draw();
  }

  /** The anchor is the share of the width that stays in place; by default, the chosen segment or else the middle. */
  zoom(factor, anchor = this.#selected < 0 ? 0.5 : (this.#middle(this.#selected) - this.#view.from) * this.#view.zoom) {
    const fixed = this.#view.from + anchor / this.#view.zoom;
    this.#view.zoom = Math.min(MAX_ZOOM, Math.max(1, this.#view.zoom * factor));
    this.#panTo(fixed - anchor / this.#view.zoom);
  }

  #panTo(from) {
    this.#view.from = Math.max(0, Math.min(1 - 1 / this.#view.zoom, from));
    this.#draw();
  }

  #panBy(pixels) {
    this.#panTo(this.#view.from + pixels / trackWidth(this.element.clientWidth) / this.#view.zoom);
  }

  #middle(index) {
    return (this.#layout.lefts[index] + this.#layout.rights[index]) / 2;
  }

  #laneHeight() {
    return laneHeight(this.#layout.lanes.length);
  }

  #share(event) {
    return (event.offsetX - GUTTER) / trackWidth(this.element.clientWidth);
  }

  #segmentAt(event) {
    const lane = this.#layout.lanes[Math.floor((event.offsetY + this.element.scrollTop) / this.#laneHeight())];
    if (!lane || event.offsetX < GUTTER) return -1;
    const index = segmentFrom(this.#layout, lane, this.#view.from + this.#share(event) / this.#view.zoom);
    return index < lane.first + lane.size ? index : -1;
  }

  #followDrags() {
    let travelled = 0;
    this.#canvas.onpointerdown = event => {
      travelled = 0;
      this.#canvas.setPointerCapture(event.pointerId);
    };
    this.#canvas.onpointermove = event => {
      if (!event.buttons) return this.#listener.point(this.#segmentAt(event));
      travelled += Math.abs(event.movementX);
      this.#panBy(-event.movementX);
    };
    this.#canvas.onclick = event => travelled < DRAG_PIXELS && this.#listener.select(this.#segmentAt(event));
  }

  /** A plain wheel is left to the page. */
  #wheel(event) {
    if (event.ctrlKey || event.metaKey) this.zoom(Math.exp(-event.deltaY / 200), this.#share(event));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.#panBy(event.deltaX);
    else return;
    event.preventDefault();
  }

  #press(event) {
    const job = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      Home: () => this.#step(-Infinity),
      End: () => this.#step(Infinity),
      ArrowUp: () => this.#changeLane(-1),
      ArrowDown: () => this.#changeLane(1),
      Escape: () => this.#listener.select(-1),
      "+": () => this.zoom(2),
      "=": () => this.zoom(2),
      "-": () => this.zoom(0.5),
    }[event.key];
    if (!job || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    job();
  }

  #step(by) {
    if (this.#selected < 0) return this.#reveal(0);
    const {first, size} = this.#layout.lanes[this.#map.lanes[this.#selected]];
    this.#reveal(Math.max(first, Math.min(first + size - 1, this.#selected + by)));
  }

  #changeLane(by) {
    if (this.#selected < 0) return this.#reveal(0);
    const {lanes} = this.#layout;
    let number = this.#map.lanes[this.#selected] + by;
    while (lanes[number]?.size === 0) number += by;
    const lane = lanes[number];
    if (lane) this.#reveal(Math.min(lane.first + lane.size - 1, segmentFrom(this.#layout, lane, this.#middle(this.#selected))));
  }

  #reveal(index) {
    const top = this.#map.lanes[index] * this.#laneHeight();
    this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop, top + this.#laneHeight() - this.element.clientHeight));
    const share = (this.#middle(index) - this.#view.from) * this.#view.zoom;
    if (share < 0 || share > 1) this.#panTo(this.#middle(index) - 0.5 / this.#view.zoom);
    this.#listener.select(index);
  }

  #draw() {
    const {clientWidth: width, clientHeight: height, scrollTop: top} = this.element;
    if (!this.#map || !width) return;
    Object.assign(this.#canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
    this.#canvas.style.height = `${height}px`;
    const pen = this.#canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    paint(pen, {
      map: this.#map,
      layout: this.#layout,
      view: {...this.#view, width, height, top},
      colours: colours("text", "muted", "card", "sunk", "valid", "wasted", "unknown", "plan", "bad"),
      selected: this.#selected,
      highlighted: this.#highlighted,
    });
  }
}
