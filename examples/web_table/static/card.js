// Cards. The player's own is a grid with one tab stop, which the arrow keys move.

import { $, LETTERS, label, make } from "./page.js";

let dealt; // The card on show. Its buttons last as long as it does, and so keep their focus.

const cellsOf = (holder) => [...holder.querySelectorAll(".cell")];

function part(role, className, ...children) {
  const element = make("div", className, ...children);
  element.setAttribute("role", role);
  return element;
}

function lay(holder, rows, tag) {
  const cell = (ball) => {
    const element = make(tag, ball ? "cell" : "cell free", make("span", "", ball || "FREE"));
    element.dataset.ball = ball;
    return part("gridcell", "", element);
  };
  holder.replaceChildren(
    part("row", "", ...LETTERS.map((heading) => part("columnheader", `heading ${heading}`, heading))),
    ...rows.map((row) => part("row", "", ...row.map(cell))));
}

function mark(holder, daubed, lines) {
  const lit = lines.flatMap(({ cells }) => cells.map(([row, column]) => 5 * row + column));
  cellsOf(holder).forEach((cell, index) => {
    cell.classList.toggle("daubed", daubed.includes(Number(cell.dataset.ball)));
    cell.classList.toggle("lit", lit.includes(index));
  });
}

function makeTabStop(stop) {
  for (const cell of cellsOf($("card"))) cell.tabIndex = cell === stop ? 0 : -1;
}

export function drawHand(you, game) {
  if (dealt !== `${game} ${you.card}`) {
    dealt = `${game} ${you.card}`;
    lay($("card"), you.card, "button");
    makeTabStop(cellsOf($("card"))[0]);
  }
  mark($("card"), you.daubed, you.lines);
  for (const cell of cellsOf($("card"))) {
    const ball = Number(cell.dataset.ball);
    const lit = cell.classList.contains("lit") ? ", in a line" : "";
    cell.setAttribute("aria-label", (ball ? label(ball) : "Free centre") + lit);
    cell.setAttribute("aria-pressed", !ball || you.daubed.includes(ball));
  }
  $("bingo").classList.toggle("ready", you.can_declare);
}

export function drawWinningCard(holder, { card, lines }) {
  const numbers = lines.flatMap(({ cells }) => cells.map(([r, c]) => card[r][c])).filter(Boolean);
  lay(holder, card, "div");
  mark(holder, numbers, lines);
  holder.setAttribute("aria-label", `The winning card. Its line: ${numbers.map(label).join(", ")}`);
}

$("card").addEventListener("focusin", ({ target }) => makeTabStop(target));
$("card").onkeydown = (event) => {
  const cells = cellsOf($("card"));
  const at = cells.indexOf(event.target);
  const column = at % 5;
  const step = {
    ArrowLeft: column > 0 ? -1 : 0, ArrowRight: column < 4 ? 1 : 0, ArrowUp: -5, ArrowDown: 5,
    Home: -column, End: 4 - column,
  }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  cells[at + step]?.focus();
};
