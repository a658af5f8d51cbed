// A notice goes when its cause does. Each comes with a function that picks, from a screen, the
// facts that made it true, and it is taken down as soon as a screen has other facts.

const posted = new Map(); // By element.
let latest; // Screen.

export function post(element, text, factsIn, milliseconds) {
  takeDown(element);
  element.textContent = text;
  const timer = milliseconds && setTimeout(takeDown, milliseconds, element);
  posted.set(element, { factsIn, facts: latest && JSON.stringify(factsIn(latest)), timer });
}

export function takeDown(element) {
  clearTimeout(posted.get(element)?.timer);
  posted.delete(element);
  element.textContent = "";
}

export function reviewNotices(screen) {
  latest = screen;
  for (const [element, notice] of posted) {
    const facts = JSON.stringify(notice.factsIn(screen));
    notice.facts ??= facts; // It was posted before the first screen.
    if (facts !== notice.facts) takeDown(element);
  }
}
