// From a screen to the page. Text is only ever set as text, so a name cannot become markup.

export const $ = (id) => document.getElementById(id);

const LETTERS = [..."BINGO"];
const letter = (ball) => LETTERS[Math.floor((ball - 1) / 15)];
const label = (ball) => `${letter(ball)}-${ball}`;
const DIAGONALS = { "diagonal-main": "the diagonal from top left", "diagonal-anti": "the diagonal from top right" };
const lineNames = (lines) => lines.map(({ name }) => DIAGONALS[name] ?? name.replace("-", " ")).join(" and ");

let log = [];
let dealt; // The card on show. Its buttons last as long as it does, and so keep their focus.

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function say(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text; // Or it would be read out again.
}

export function draw(screen) {
  const { name, view } = screen;
  const seated = screen.next_players.includes(name);
  const running = view && !view.win;
  const enough = screen.next_players.length >= screen.min_players;
  const shown = {
    join: !name, settings: name, timing: seated, leave: !(running && view.you),
    lobby: !view, start: seated, result: view?.win, next: seated,
    cage: running, call: view?.you?.can_call, watching: running && !view.you,
    hand: running && view.you, calls: view, history: view,
  };
  for (const [id, show] of Object.entries(shown)) $(id).hidden = !show;

  say("whoami", [view && `Game ${view.game}`, name].filter(Boolean).join(" · "));
  say("waiting", enough ? "Start when everyone is here." : "Share the link: a game needs two players.");
  say("watching", seated ? "You are watching, and have a seat in the next game."
    : name ? "You are watching. Every seat is taken, so you are on the waiting list."
    : "You are watching. Join to play in the next game.");
  $("start").disabled = !enough;
  $("timer").value = screen.seconds;
  drawPlayers(screen);
  if (!view) return;

  drawCage(view);
  drawBoard(view.called);
  drawLog(view);
  if (view.you) drawHand(view.you);
  if (view.win) drawWin(view);
  say("announcer", announcement(view));
}

function announcement({ game, caller, called, win, you }) {
  if (win) return `Bingo! ${win.player} wins with ${lineNames(win.lines)}.`;
  if (!called.length) return `Game ${game} has started. ${caller} calls.`;
  const empty = called.length === 75 ? " The cage is empty." : "";
  return `${label(called.at(-1))}.${empty}${you?.can_declare ? " You have a line!" : ""}`;
}

function drawPlayers({ members, view }) {
  $("players").replaceChildren(...members.map(({ name, wins }) => {
    const seat = view?.players.find((player) => player.name === name);
    const state = !view ? "" : seat ? `${seat.to_go} to go` : "waiting";
    return make("li", "row",
      make("bdi", "", name),
      name === view?.caller ? make("span", "tag", "caller") : "",
      make("span", "quiet", state),
      make("b", "wins", `${wins} ${wins === 1 ? "win" : "wins"}`));
  }));
}

function drawCage({ called, caller }) {
  const last = called.at(-1);
  $("ball").className = `ball ${last ? letter(last) : ""}`;
  say("ball", last ? label(last) : "Ready");
  say("count", called.length === 75 ? "The cage is empty. Waiting for a shout!"
    : last ? `Call ${called.length} of 75` : `${caller} calls`);
  say("recent", called.slice(-4, -1).reverse().map(label).join("  "));
}

function drawBoard(called) {
  $("board").replaceChildren(...LETTERS.flatMap((heading, row) => [
    make("b", heading, heading),
    ...Array.from({ length: 15 }, (_, column) => {
      const ball = 15 * row + column + 1;
      return make("span", ball === called.at(-1) ? "called last" : called.includes(ball) ? "called" : "", ball);
    }),
  ]));
  $("board").ariaLabel = `Called: ${called.toSorted((a, b) => a - b).map(label).join(", ") || "none"}`;
}

function drawLog(view) {
  const kept = view.events - view.log.length;
  const verbs = { call: "calls", daub: "daubs", win: "wins!" };
  const fresh = view.log.map(({ type, player, ball }) =>
    make("li", type, make("bdi", "", player), ` ${verbs[type] ?? type} ${ball ? label(ball) : ""}`));
  for (const item of log.splice(kept, Infinity, ...fresh)) item.remove();
  $("log").prepend(...fresh.reverse());
}

function layCard(holder, rows, tag) {
  holder.replaceChildren(
    ...LETTERS.map((heading) => make("b", heading, heading)),
    ...rows.flat().map((ball) => {
      const cell = make(tag, ball ? "cell" : "cell free", make("span", "", ball || "FREE"));
      cell.dataset.ball = ball;
      return cell;
    }));
}

function markCard(holder, daubed, lines) {
  const lit = lines.flatMap(({ cells }) => cells.map(([row, column]) => 5 * row + column));
  return [...holder.querySelectorAll(".cell")].map((cell, index) => {
    cell.classList.toggle("daubed", daubed.includes(Number(cell.dataset.ball)));
    cell.classList.toggle("lit", lit.includes(index));
    return cell;
  });
}

function drawHand(you) {
  if (dealt !== String(you.card)) layCard($("card"), you.card, "button");
  dealt = String(you.card);
  for (const cell of markCard($("card"), you.daubed, you.lines)) {
    const ball = Number(cell.dataset.ball);
    cell.ariaLabel = ball ? label(ball) : "Free centre";
    cell.ariaPressed = !ball || you.daubed.includes(ball);
  }
  $("bingo").classList.toggle("ready", you.can_declare);
}

function drawWin({ win, called }) {
  say("winner", `${win.player} wins!`);
  say("winning-lines", `With ${lineNames(win.lines)}, after ${called.length} calls`);
  const numbers = win.lines.flatMap(({ cells }) => cells.map(([r, c]) => win.card[r][c])).filter(Boolean);
  layCard($("winning-card"), win.card, "div");
  markCard($("winning-card"), numbers, win.lines);
  $("winning-card").ariaLabel = `The winning card. Its line: ${numbers.map(label).join(", ")}`;
}
