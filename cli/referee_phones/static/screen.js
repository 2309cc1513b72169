// The table's screen, and the host's.
import { notify, onTap } from "./dom.js";
import { connect, request } from "./link.js";

const ZOOMS = [1, 0.9, 0.8, 0.7, 0.6];

function decide(number, allow) {
  request("decide", { number: Number(number), allow }).catch((error) => notify(error.message));
}

/** Nobody scrolls a TV, so what doesn't fit is drawn smaller. */
function fit() {
  const view = document.querySelector(".view");
  const content = view?.firstElementChild;
  if (!content) return;
  const isCut = (it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
  for (const zoom of ZOOMS) {
    content.style.zoom = zoom;
    if (![view, ...view.querySelectorAll(".grid")].some(isCut)) return;
  }
}

onTap({ allow: (number) => decide(number, true), deny: (number) => decide(number, false) });
connect(fit);
addEventListener("resize", fit);
