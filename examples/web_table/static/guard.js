// A button that cannot be undone ignores taps just after it has appeared or moved, since such a
// tap was meant for whatever stood there before.

import { isShown } from "./page.js";

const SETTLING = 900;
const places = new WeakMap();
const timers = new WeakMap();

// Unlike `disabled`, this leaves the keyboard's focus where it is.
export function rest(button, milliseconds = SETTLING) {
  clearTimeout(timers.get(button));
  button.setAttribute("aria-disabled", "true");
  timers.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), milliseconds));
}

// Call this after anything that may have moved a button.
export function settle() {
  for (const button of document.querySelectorAll(".final")) {
    const usable = isShown(button) && !button.disabled;
    const place = usable && `${button.offsetLeft} ${button.offsetTop}`;
    if (place && place !== places.get(button)) rest(button);
    places.set(button, place);
  }
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[aria-disabled]")) event.stopPropagation();
}, { capture: true });
