// From taps and keys to messages. The server decides everything.

import { draw, isolated, presentCaller, toggleLastGame } from "./draw.js";
import { rest, settle } from "./guard.js";
import { keepUntil, takeKept } from "./kept.js";
import { post, reviewNotices, takeDown } from "./notices.js";
import { $, isShown, say } from "./page.js";
import { connect } from "./socket.js";

const SHARED_LINK = location.origin + location.pathname;
const SCROLLING_KEYS = [" ", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End"];
const CLEARANCE = 36; // Pixels by which the page may jump before Next game is where the card was.
const NOTICE_TIME = 4000;
const NEWS_TIME = 8000;
const SEAT_ADVICE = `Is that name yours? Then your seat is kept for the other browser. Open this link there and \
play on, or use “Your seat” there to move the seat here.

If you cannot, press “Free seat” beside your name under Players, and join again. You lose your card in this \
game and your place in the list, and your wins stay with the other browser. The button appears when you have \
been away for 15 seconds.`;

let view = null;
let name = null;
let caller = null;
let members = [];
let isFirstScreen = true;
let lastRefused = null; // The kind of message. Its notice goes when that is tried again.
let seconds = 0; // Between timed calls, as the server last said.
let timerChanges = 0; // That it has yet to answer. Until it has, the choice on show is the newer.

const send = connect({
  onStatus: (text) => say($("connection"), text),
  onScreen(screen) {
    const [before, focused, scrolled] = [view, document.activeElement, scrollY];
    const hasLostSeat = name && !screen.name;
    reviewNotices(screen);
    if (hasLostSeat) {
      notify("This browser no longer has a seat.", (now) => now.name);
      $("seat").open = false;
      $("moving").hidden = true;
      $("name").value = ""; // The phone may be handed on, and the name would bring its wins.
    }
    if (!screen.name && !$("name").value && focused !== $("name")) $("name").value = screen.old_name;
    const news = missedResult(before, screen) || newCaller(before, screen);
    ({ view, name, seconds, caller, members } = screen);
    draw(screen, news);
    if (news) post($("news"), news, (now) => [now.view.game, now.view.is_over, presentCaller(now)], NEWS_TIME);
    if (!timerChanges) $("timer").value = seconds;
    const hasEnded = view?.is_over && before && (!before.is_over || view.game !== before.game);
    const isDealt = view?.you && view.game !== before?.game;
    if (hasEnded || isDealt || hasLostSeat) showStage(hasEnded && !hasLostSeat && scrolled > CLEARANCE);
    if (!isShown(focused)) {
      // What had the focus has gone. It goes to nothing that one more key press could spoil.
      const stop = $("card").querySelector("[tabindex='0']");
      const result = $($("cage").contains(focused) ? "result" : "winner"); // See table.html.
      [result, stop, $("standing"), $("whoami")].find((x) => x && isShown(x))?.focus({ preventScroll: true });
    }
    settle();
    if (isFirstScreen) takeKept(name).forEach((move) => ask(move));
    isFirstScreen = false;
  },
});

// The result, the card and Join are at the top. But if the page was scrolled at a win, a jump there
// would put Next game under the finger. The result then goes below the winning card instead, and the
// page scrolls only up, which takes Next game further from where the card and BINGO! were.
function showStage(isResultBelow) {
  $("stage").classList.toggle("result-below", isResultBelow);
  const card = $(isShown($("winning-card")) ? "winning-card" : "result");
  scrollTo(0, isResultBelow ? Math.min(scrollY, card.offsetTop - $("toasts").offsetHeight - 8) : 0);
}

// On a stalled link a game may end, and the next be dealt, between two screens.
function missedResult(before, { view, last_win, last_result }) {
  if (!before || before.is_over || before.game === view.game) return "";
  if (last_win >= before.game && last_win < view.game) return `You won game ${last_win}!`;
  return last_result && `${last_result}.`;
}

function newCaller(before, screen) {
  if (!before || before.game !== screen.view.game || screen.view.is_over || screen.caller === caller) return "";
  if (!presentCaller(screen)) return "";
  return screen.caller === screen.name ? "You are the caller now." : `${isolated(screen.caller)} is the caller now.`;
}

function notify(text, factsIn = () => null) {
  post($("notice"), text, factsIn, NOTICE_TIME);
}

// What the refusal of a message rests on.
function grounds({ move, ball }, { view, caller, members }) {
  const ofMove = { call: caller, daub: view?.called.includes(ball), declare: view?.you?.can_declare };
  const ofTable = [caller, members.map(({ name, gone }) => [name, gone])];
  return [view?.game, view?.is_over, move ? ofMove[move] : ofTable];
}

// This is too long for a notice, and is needed until a seat is freed or this browser has one.
function adviseOnSeat() {
  const names = members.map((member) => member.name);
  const isNeeded = (now) => !now.name && names.every((name) => now.members.some((member) => member.name === name));
  post($("seat-advice"), SEAT_ADVICE, isNeeded);
  settle();
}

// Resolves to whether the server took it. Until then, the control shows that it is waiting.
async function ask(message, control) {
  const kind = message.move ?? message.table;
  if (kind === lastRefused) takeDown($("notice"));
  control?.classList.add("pending");
  const sent = send(message);
  if (message.move) keepUntil(sent, name, message);
  const reply = await sent;
  control?.classList.remove("pending");
  if (["stale_message", "game_over"].includes(reply.code) && message.move) {
    if (message.move === "declare") notify("Your shout arrived after the game had ended.", (now) => now.view.game);
  } else if (reply.type === "error") {
    lastRefused = kind;
    notify(reply.message, (now) => grounds(message, now));
    if (reply.code === "name_taken") adviseOnSeat();
    control?.classList.add("refused");
    setTimeout(() => control?.classList.remove("refused"), 900);
  }
  return reply.type === "ok";
}

$("call").onclick = () => {
  // `calls_seen` stops a double click on a slow link. On a fast one, the first ball is back
  // before the second click, so the button rests too.
  rest($("call"), 500);
  ask({ move: "call", game: view.game, calls_seen: view.called.length });
};
$("card").onclick = ({ target }) => {
  const cell = target.closest(".cell");
  if (cell) ask({ move: "daub", game: view.game, ball: Number(cell.dataset.ball) }, cell);
};
$("bingo").onclick = () => ask({ move: "declare", game: view.game }, $("bingo"));

$("join").onsubmit = (event) => {
  event.preventDefault();
  ask({ table: "join", name: $("name").value }, $("name"));
};
$("start").onclick = $("next").onclick = () => ask({ table: "deal", after: view?.game ?? 0 });
$("last-result").onclick = () => {
  toggleLastGame();
  scrollTo(0, 0);
};
// Somebody who plays by keyboard may not have seen that the game has ended, and must not scroll the result away.
$("result").onkeydown = (event) => {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (event.target !== $("next") && !isShortcut && SCROLLING_KEYS.includes(event.key)) event.preventDefault();
};
$("take-over").onclick = () => ask({ table: "take_over" });
$("give-up").onclick = () => ask({ table: "give_up", game: view.game });
$("players").onclick = ({ target }) => {
  if (target.dataset.name) ask({ table: "free", name: target.dataset.name });
};
$("timer").onchange = async () => {
  timerChanges++;
  const isTaken = await ask({ table: "timer", seconds: Number($("timer").value) });
  if (!--timerChanges && !isTaken) $("timer").value = seconds;
};
$("leave").onclick = () => {
  const hasCard = view?.you && !view.is_over;
  if (hasCard && !confirm("Leave this game? You will lose your card, and you cannot get it back.")) return;
  ask({ table: "leave" });
};
$("seat").ontoggle = settle;
$("seat").querySelector("summary").onclick = () => rest($("leave"));

$("link").value = SHARED_LINK;
$("local").hidden = !/^(localhost|127\..*|0\.0\.0\.0|\[::1\])$/.test(location.hostname);
$("copy").onclick = () => copy($("link"));
$("copy-private").onclick = () => copy($("private-link"));

async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    notify("Link copied.");
  } catch {
    notify("The link is selected: copy it from there."); // Plain HTTP has no clipboard.
  }
}

// The code follows a #, which browsers never send to a server or put in a Referer.
$("move").onclick = async () => {
  const code = [...crypto.getRandomValues(new Uint8Array(24))].map((n) => n.toString(16).padStart(2, "0")).join("");
  if (!(await ask({ table: "offer", code }, $("move")))) return;
  $("private-link").value = `${SHARED_LINK}#seat=${code}`;
  $("moving").hidden = false;
  $("private-link").select();
};

async function claimSeat() {
  const code = new URLSearchParams(location.hash.slice(1)).get("seat");
  history.replaceState(null, "", SHARED_LINK);
  if (code === null || !(await ask({ table: "claim", code: code.slice(0, 64) }))) return;
  notify("This browser has that link's seat. A link moves a seat only once.");
}
addEventListener("hashchange", claimSeat);
claimSeat();
