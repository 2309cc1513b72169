// A player's page. It shows only what the host has accepted and saved.
import { morph, notify, onTap } from "./dom.js";
import * as keypad from "./keypad.js";
import { connect, isOffline, Refusal, request } from "./link.js";

const DOUBLE_TAP = 300; // ms within which a second tap on a move is the same one
const BOUNCE = 100; // the same for a counter, which is meant to be tapped fast
const CHANGE_SHOWN = 4000;
const WAITING_SEATS_DELAY = 150; // lets the host lay out the moves of whoever has to act first
const TRIES = 3;
const [play, panel, sheet, answer, say, spoken] = ["play", "panel", "sheet", "answer", "say", "spoken"].map((id) =>
  document.getElementById(id),
);
const figures = new Map();
let frame = null;
let tab = "play";
let lastTap = -Infinity;
let keypadTimer;

function isFreshTap(gap) {
  if (Math.abs(Date.now() - lastTap) < gap) return false;
  lastTap = Date.now();
  return true;
}

/** Every try has the same id, so the line counts once however many of them arrive. */
async function deliver(line, version) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let tries = 1; tries <= TRIES; tries++) {
    try {
      return await request("line", { line, id, version });
    } catch (error) {
      if (error instanceof Refusal) return notify(error.message);
      await new Promise((resolve) => setTimeout(resolve, 300 * tries));
    }
  }
  return notify("The host did not answer. The log will show whether that was played.");
}

async function send(line, version = frame?.version) {
  if (isOffline()) return notify("You are offline, so that was not sent.");
  const slow = setTimeout(notify, 1500, "Working it out…");
  const reply = await deliver(line, version);
  clearTimeout(slow);
  if (reply?.html) {
    answer.innerHTML = reply.html;
    if (!sheet.open) sheet.showModal();
    answer.scrollTop = 0;
  } else if (reply) {
    sheet.close();
  }
  return reply;
}

async function move(line, version) {
  keypad.setBusy(true);
  const reply = await send(line, version);
  if (reply?.changed) keypad.restart();
  keypad.load();
  return reply;
}

async function goOn(text) {
  const ready = await keypad.tap(text);
  if (ready) move(ready.text, ready.version);
}

async function onLine(line, button) {
  const isOnKeypad = button.closest("#keypad");
  if (!isFreshTap(DOUBLE_TAP) || (isOnKeypad && keypad.isBusy())) return;
  if (!button.hasAttribute("data-move")) send(line);
  else if (!button.closest("#answer")) move(line, isOnKeypad ? keypad.version() : frame?.version);
  else if ((await move(line))?.changed) say.reset(); // one of the meanings of what the box still holds
}

async function loadPanel() {
  const name = tab;
  const loaded = name !== "play" && (await request(`panel/${name}`).catch(() => null));
  if (loaded && name === tab) morph(panel, loaded.html);
}

function openTab(name) {
  tab = name;
  panel.replaceChildren();
  panel.hidden = name === "play";
  play.hidden = !panel.hidden;
  for (const it of document.querySelectorAll("[data-tab]")) it.setAttribute("aria-current", it.dataset.tab === name);
  loadPanel();
}

function begin(text) {
  openTab("play");
  keypad.begin(text);
}

function onNamed(name, element) {
  if (element.closest(".picker")) keypad.buttonOnMap(element)?.click();
  else if (element.closest(".showable") && isFreshTap(DOUBLE_TAP)) send(`show ${name}`);
}

function step(by, button) {
  const input = button.form.elements.text;
  if (isFreshTap(BOUNCE)) input.value = Math.min(input.max, Math.max(input.min, Number(input.value) + Number(by)));
}

async function appeal() {
  sheet.close();
  notify((await request("appeal", {}).catch(() => ({ text: "The host did not answer." }))).text);
}

onTap({
  line: onLine,
  tap: (text) => !keypad.isBusy() && isFreshTap(DOUBLE_TAP) && goOn(text),
  begin: (text) => isFreshTap(DOUBLE_TAP) && begin(text),
  count: (line) => isFreshTap(BOUNCE) && send(line),
  back: () => isFreshTap(DOUBLE_TAP) && keypad.back(),
  step,
  tab: openTab,
  name: onNamed,
  appeal,
  close: () => isFreshTap(DOUBLE_TAP) && sheet.close(),
  leave: () => request("leave", {}).then(() => location.reload()),
});
sheet.addEventListener("click", (event) => event.target === sheet && isFreshTap(DOUBLE_TAP) && sheet.close());
sheet.addEventListener("close", () => sheet.open || answer.replaceChildren());

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const typed = form.elements.text?.value ?? "";
  if (form.inert || !isFreshTap(DOUBLE_TAP)) return;
  if ("goesOn" in form.dataset) {
    if (!keypad.isBusy()) goOn(form.dataset.goesOn + typed);
    return;
  }
  const filled = [...form.querySelectorAll("[data-keyed]")].filter((it) => it.value.trim());
  const keys = filled.map((it) => ` ${it.name}=${it.value.trim()}`).join("");
  form.inert = true;
  const reply = await move(form.dataset.before + (keys || typed), frame?.version);
  form.inert = false;
  if (reply?.changed) form.closest("details")?.removeAttribute("open");
  if (reply?.changed || (form === say && ["ok", "asks"].includes(reply?.status))) form.reset();
});

// Secrets don't wait on the screen for whoever picks the phone up.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  sheet.close();
  if (tab === "secrets") openTab("play");
});

/** Shows for a moment by how much each figure has changed, so that nobody loses a point unawares. */
function markChanges() {
  for (const element of document.querySelectorAll("[data-figure]")) {
    const value = Number(element.querySelector("b").textContent);
    const known = figures.get(element.dataset.figure) ?? { value, since: value };
    figures.set(element.dataset.figure, known);
    if (!Number.isNaN(value) && value !== known.value) {
      known.value = value;
      clearTimeout(known.timer);
      known.timer = setTimeout(() => {
        known.since = value;
        markChanges();
      }, CHANGE_SHOWN);
    }
    const change = value - known.since;
    if (change) element.dataset.change = change > 0 ? `+${change}` : `−${-change}`;
    else delete element.dataset.change;
  }
}

connect((next) => {
  const last = frame;
  frame = next;
  markChanges();
  if (next.run === last?.run && next.version === last.version) return;
  if (next.run !== last?.run || next.moment !== last.moment) keypad.restart();
  if (last && next.is_mine && !last.is_mine && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([150, 80, 150]);
  spoken.textContent = `${document.querySelector(".feed li").textContent} ${next.title}`;
  clearTimeout(keypadTimer);
  keypadTimer = setTimeout(() => {
    if (next.run !== last?.run || keypad.version() !== next.version) keypad.load();
    loadPanel();
  }, next.is_mine || !last ? 0 : WAITING_SEATS_DELAY);
});
