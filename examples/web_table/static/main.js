// From taps and keys to messages. The server decides everything.

import { $, draw, say } from "./draw.js";
import { connect } from "./socket.js";

let view = null;
let noticeTimer;

const send = connect({
  onStatus: (text) => say("connection", text),
  onScreen(screen) {
    const [before, focused] = [view, document.activeElement];
    view = screen.view;
    draw(screen);
    if (view?.win && !before?.win) {
      rest($("next"), 1500); // A tap that was meant for the card must not sweep the result away.
      $("winner").focus();
    } else if (!focused.checkVisibility()) {
      // What had the focus has gone, so hand it to what comes next.
      [$("call"), $("card").querySelector("button"), $("start"), $("copy")]
        .find((control) => control?.checkVisibility() && !control.disabled).focus();
    }
  },
});

function notify(text) {
  clearTimeout(noticeTimer);
  $("notice").textContent = text;
  noticeTimer = setTimeout(() => say("notice", ""), 4000);
}

async function ask(message, control) {
  const reply = await send(message);
  if (reply.code === "stale_message") return;
  if (reply.type !== "error") return say("notice", "");
  notify(reply.message);
  control?.classList.add("refused");
  setTimeout(() => control?.classList.remove("refused"), 900);
}

// Unlike `disabled`, this leaves the keyboard's focus where it is.
function rest(button, milliseconds) {
  button.ariaDisabled = true;
  setTimeout(() => (button.ariaDisabled = null), milliseconds);
}

$("call").onclick = () => {
  if ($("call").ariaDisabled) return;
  // `calls_seen` stops a double click on a slow link. On a fast one, the first ball is back
  // before the second click, so the button rests too.
  rest($("call"), 500);
  ask({ move: "call", game: view.game, calls_seen: view.called.length });
};
$("card").onclick = ({ target }) => {
  const cell = target.closest(".cell");
  if (cell) ask({ move: "daub", game: view.game, ball: Number(cell.dataset.ball) }, cell);
};
$("card").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -5, ArrowDown: 5 }[event.key];
  if (!step) return;
  event.preventDefault();
  const cells = [...$("card").querySelectorAll(".cell")];
  cells[cells.indexOf(event.target) + step]?.focus();
};
$("bingo").onclick = () => ask({ move: "declare", game: view.game }, $("bingo"));

$("join").onsubmit = (event) => {
  event.preventDefault();
  ask({ table: "join", name: $("name").value }, $("name"));
};
$("start").onclick = $("next").onclick = ({ currentTarget }) => {
  if (!currentTarget.ariaDisabled) ask({ table: "deal", after: view?.game ?? 0 });
};
$("timer").onchange = () => ask({ table: "timer", seconds: Number($("timer").value) });
$("leave").onclick = () => ask({ table: "leave" });

$("link").value = location.href;
$("copy").onclick = async () => {
  $("link").select();
  try {
    await navigator.clipboard.writeText(location.href);
    notify("Link copied.");
  } catch {
    notify("The link is selected: copy it from there."); // Plain HTTP has no clipboard.
  }
};
