// Small things that every part of the page uses. Text is only ever set as text, never as markup.

export const $ = (id) => document.getElementById(id);
export const isShown = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) div");

export const LETTERS = [..."BINGO"];
export const letter = (ball) => LETTERS[Math.floor((ball - 1) / 15)];
export const label = (ball) => `${letter(ball)}-${ball}`;

export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function say(element, text) {
  if (element.textContent !== text) element.textContent = text; // Or it would be read out again.
}

// A name and the words after it. If both do not fit, it is the name that is cut, but in the result.
export function sayOf(element, name, words) {
  if (element.textContent === name + words) return;
  element.replaceChildren(...name + words ? [make("span", "named", make("bdi", "", name), make("span", "", words))] : []);
}
