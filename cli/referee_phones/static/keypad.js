// Building a line by taps. The host lays out every keypad; this keeps only the way that led there.
import { morph, notify } from "./dom.js";
import { request } from "./link.js";

const RETRY = 1000; // ms
const FINGER = 48; // px
const element = document.getElementById("keypad");
let trail = []; // the text after each tap
let asked = 0; // an answer that a later request has overtaken is dropped
let shown = { version: null, text: null };

/** The version of the game at which the buttons were laid out. */
export function version() {
  return shown.version;
}

export function isBusy() {
  return element.getAttribute("aria-busy") === "true";
}

export function setBusy(busy) {
  element.setAttribute("aria-busy", busy);
}

/** Gives the keypad if its line is ready to be sent, and otherwise shows it. */
export async function tap(text) {
  setBusy(true);
  trail.push(text);
  return load(true);
}

/** Starts on a line from another tab. It is never sent without a further tap. */
export function begin(text) {
  setBusy(true);
  trail = [text];
  return load();
}

export function back() {
  setBusy(true);
  trail.pop();
  return load();
}

export function restart() {
  trail = [];
  shown.text = null;
}

export async function load(maySend = false) {
  const number = ++asked;
  const pad = await request("taps", { text: trail.at(-1) ?? "" }).catch(() => null);
  if (number !== asked) return null;
  if (!pad) {
    setTimeout(() => number === asked && load(), RETRY);
    return null;
  }
  if (pad.ready && maySend) {
    trail.pop();
    return pad;
  }
  if (!pad.leads_on && trail.length) {
    if (maySend) notify("That has no legal move now.");
    trail.pop();
    return load();
  }
  show(pad);
  return null;
}

function show(pad) {
  const isAnother = pad.text !== shown.text;
  if (isAnother) element.replaceChildren();
  morph(element, pad.html);
  const offered = new Set([...element.querySelectorAll("[data-on-map]")].map((it) => it.dataset.onMap));
  for (const it of element.querySelectorAll(".picker [data-name]")) it.classList.toggle("offered", offered.has(it.dataset.name));
  enlargeMap();
  if (isAnother && !element.closest("[hidden]")) bringIntoView(pad);
  shown = pad;
  element.dataset.version = pad.version;
  setBusy(false);
}

/** Until a place that is on offer is as wide as a finger. */
function enlargeMap() {
  const place = element.querySelector(".offered")?.closest(".hex, .system");
  const width = place?.getBoundingClientRect().width;
  if (!width || width >= FINGER) return;
  const map = place.ownerSVGElement;
  map.style.width = `${(map.getBoundingClientRect().width * FINGER) / width}px`;
  map.style.height = "auto";
}

/** Between moves the last one is in sight; while a line is built, its buttons and the places on offer. */
function bringIntoView(pad) {
  const offered = [...element.querySelectorAll(".offered")].map((it) => it.getBoundingClientRect());
  const picture = element.querySelector(".picture");
  if (picture && offered.length) {
    const frame = picture.getBoundingClientRect();
    const middle = (side) => offered.map((it) => it[side]).sort((a, b) => a - b)[offered.length >> 1];
    picture.scrollBy(middle("left") - frame.left - frame.width / 2.4, middle("top") - frame.top - frame.height / 2.4);
  }
  document.querySelector("main").scrollTop = pad.text ? element.offsetTop : 0;
}

/** The button for what was tapped on the map: the piece, the place that it stands on, or a place's only piece. */
export function buttonOnMap(tapped) {
  const within = tapped.closest(".hex, .system")?.querySelectorAll(".offered");
  const name = (tapped.closest(".offered") ?? (within?.length === 1 ? within[0] : null))?.dataset.name;
  return [...element.querySelectorAll("[data-on-map]")].find((it) => it.dataset.onMap === name);
}
