// Puts Python's markup on the page. It is here because each node that Python touches costs a proxy.
const workbench = document.createElement("template");

// A strict style-src refuses `style` in markup but not from a script, so markup says `data-style`.
function adopt(root) {
  for (const element of root.querySelectorAll("[data-style]")) {
    element.style.cssText = element.dataset.style;
    delete element.dataset.style;
  }
}

// Makes the children of `old` like those of `fresh`, and keeps each node that can stay.
function morph(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  for (const spare of had.slice(wanted.length)) spare.remove();
  wanted.forEach((node, place) => {
    const kept = had[place];
    if (!kept) old.append(node);
    else if (kept.isEqualNode(node)) return;
    else if (kept instanceof Text && node instanceof Text) kept.data = node.data;
    else if (kept.tagName !== node.tagName || kept.classList[0] !== node.classList[0]) kept.replaceWith(node);
    else {
      for (const name of kept.getAttributeNames()) if (!node.hasAttribute(name)) kept.removeAttribute(name);
      for (const { name, value } of node.attributes) {
        if (kept.getAttribute(name) === value) continue;
        if (name === "style") kept.style.cssText = value;
        else kept.setAttribute(name, value);
      }
      morph(kept, node);
    }
  });
}

// What can wait is drawn a piece a frame, and never in the frame in which Python asked for it. This goes by
// a timer, as asking for a frame has the browser restyle everything that is moving.
const FRAME_MS = 17;
let waiting = [];
let timer = 0;

function soon(element, draw, pieces = 1) {
  waiting.push({ element, draw, pieces });
  timer ||= setTimeout(drawWaiting, FRAME_MS);
}

function drawWaiting() {
  let most = Math.ceil(waiting.length / 3);
  while (waiting.length && (most -= waiting[0].pieces) >= 0) waiting.shift().draw();
  timer = waiting.length && setTimeout(drawWaiting, FRAME_MS);
}

function forget(element) {
  waiting = waiting.filter((each) => each.element !== element);
}

Object.assign(gaiden, {
  render(element, html) {
    forget(element);
    element.innerHTML = html;
    adopt(element);
  },
  append(element, html, most = Infinity) {
    element.insertAdjacentHTML("beforeend", html);
    adopt(element);
    if (element.childElementCount > most) element.firstElementChild.remove();
  },
  appendSoon(element, html, most) {
    soon(element, () => gaiden.append(element, html, most), 0);
  },
  animateSoon(element, keyframes, duration) {
    soon(element, () => element.animate(keyframes, duration), 0);
  },
  // With `keyframes`, the effect's parts follow that path, each a little behind the last.
  effect(element, html, keyframes, duration) {
    if (document.hidden) return;
    soon(element, () => {
      gaiden.append(element, html);
      if (!keyframes) return;
      const flight = element.lastElementChild;
      const parts = [...flight.children].map((part, lag) =>
        part.animate(JSON.parse(keyframes), { duration, delay: (lag * duration) / 14, fill: "both" }),
      );
      parts.at(-1).onfinish = () => flight.remove();
    });
  },
  patch(element, html) {
    const hadFocus = element.contains(document.activeElement);
    workbench.innerHTML = html;
    adopt(workbench.content);
    morph(element, workbench.content);
    if (hadFocus && (!element.contains(document.activeElement) || document.activeElement.disabled)) {
      element.querySelector("[data-act]:not(:disabled)")?.focus({ preventScroll: true });
    }
  },
});

// Something fleeting leaves the page when its own animation is over, and an effect when that of any part is.
addEventListener("animationend", ({ target, pseudoElement }) => {
  if (!pseudoElement && target.classList.contains("fleeting")) target.remove();
  else target.closest(".fx")?.remove();
});
