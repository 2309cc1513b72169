// The line to the host: pushed frames in, requests out, and coming back unasked.
import { morph, notify } from "./dom.js";

const SILENCE = 12000; // ms; the host pings every 5 seconds
const FIRST_RETRY = 300;
const LONGEST_RETRY = 3000;
const GRACE = 1500; // a shorter break isn't shown
const base = location.pathname;
let noticed = JSON.parse(sessionStorage.getItem("notices"));

export class Refusal extends Error {}

/** Rejects with a Refusal if the host answers with an error, and with anything else if it doesn't answer. */
export async function request(path, body, timeout = 45000) {
  const posting = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${base}/${path}`, { ...posting, signal: AbortSignal.timeout?.(timeout) });
  if (response.status === 404) location.reload(); // the seat has gone to another phone, as that page will say
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

export function isOffline() {
  return document.body.classList.contains("offline");
}

function showOffline(offline) {
  document.body.classList.toggle("offline", offline);
  document.getElementById("offline").hidden = !offline;
  if (offline) document.title = "Offline";
}

/** Each notice once, also across reloads. Those from before this page first came are old news. */
function showNotices(frame) {
  const keys = frame.notices.map((it) => `${frame.run} ${it.key}`);
  const fresh = frame.notices.filter((_, n) => noticed && !noticed.includes(keys[n]));
  fresh.forEach((it) => notify(it.text));
  if (fresh.length || !noticed) sessionStorage.setItem("notices", JSON.stringify((noticed = keys)));
}

/** Keeps the page's parts up to date, and calls `onFrame` after each push. */
export function connect(onFrame = () => {}) {
  let stream, timer, grace;
  let retry = FIRST_RETRY;
  const shown = {};

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function answerPing() {
    request("here", {}, SILENCE).catch(() => {});
  }

  function lost() {
    stream.close();
    grace ??= setTimeout(showOffline, GRACE, true);
    answerPing(); // a stream hides why it failed, and this finds out if the seat is gone
    after(retry, open);
    retry = Math.min(2 * retry, LONGEST_RETRY);
  }

  function show(frame) {
    clearTimeout(grace);
    grace = undefined;
    retry = FIRST_RETRY;
    if (isOffline()) showOffline(false);
    if (document.title !== frame.title) document.title = frame.title;
    for (const [id, html] of Object.entries(frame.parts)) {
      if (shown[id] !== html) morph(document.getElementById(id), (shown[id] = html));
    }
    document.body.dataset.version = frame.version;
    onFrame(frame);
    showNotices(frame);
  }

  function open() {
    stream?.close();
    stream = new EventSource(`${base}/events`);
    after(SILENCE, lost);
    stream.addEventListener("frame", (event) => {
      after(SILENCE, lost);
      show(JSON.parse(event.data));
    });
    stream.addEventListener("ping", () => {
      after(SILENCE, lost);
      answerPing();
    });
    stream.addEventListener("unseated", () => location.reload());
    stream.addEventListener("replaced", () => { // by other tabs; looking at this one or tapping it brings it back
      stream.close();
      clearTimeout(timer);
      showOffline(true);
      addEventListener("pointerdown", wake, { once: true });
    });
    stream.addEventListener("error", lost);
  }

  // After sleep a stream can look open and be dead, so it is never trusted.
  function wake() {
    if (document.hidden) return;
    retry = FIRST_RETRY;
    grace ??= setTimeout(showOffline, GRACE, true);
    open();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", wake);
  addEventListener("offline", lost);
  open();
}
