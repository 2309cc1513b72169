// Changing the page. All HTML comes from the host, which escapes what players type.

const NOTICE_TIME = 8000;
const KEPT_BY_THE_PAGE = ["open", "data-change", "style"];

/** Makes the element hold that HTML, in place, so that a finger, the focus and a scrolled list keep their hold. */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  [...old.childNodes].slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, n) => {
    const present = old.childNodes[n];
    if (!present) old.append(node);
    else if (present.nodeName !== node.nodeName || present.dataset?.key !== node.dataset?.key) present.replaceWith(node);
    else if (node.nodeType !== Node.ELEMENT_NODE) present.nodeValue = node.nodeValue;
    else if (!present.isEqualNode(node)) morphElement(present, node);
  });
}

function morphElement(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (KEPT_BY_THE_PAGE.includes(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  morphChildren(old, fresh);
}

export function notify(text) {
  const notice = document.createElement("button");
  notice.textContent = text;
  notice.addEventListener("click", () => notice.remove());
  const notices = document.getElementById("notices");
  [...notices.children].slice(0, -1).forEach((it) => it.remove());
  notices.append(notice);
  setTimeout(() => notice.remove(), NOTICE_TIME);
}

/** Calls the action of the first `data-` name that a tapped element or one around it has, with its value. */
export function onTap(actions) {
  document.addEventListener("click", (event) => {
    for (const [name, action] of Object.entries(actions)) {
      const element = event.target.closest(`[data-${name}]`);
      if (element) return action(element.getAttribute(`data-${name}`), element);
    }
  });
}
