// From a screen to the page.

import { drawHand, drawWinningCard } from "./card.js";
import { $, LETTERS, label, letter, make, say, sayOf } from "./page.js";

const DIAGONALS = { "diagonal-main": "the diagonal from top left", "diagonal-anti": "the diagonal from top right" };
const lineNames = (lines) => lines.map(({ name }) => DIAGONALS[name] ?? name.replace("-", " ")).join(" and ");
const countOfWins = (wins) => `${wins} ${wins === 1 ? "win" : "wins"}`;
export const isolated = (name) => `\u2068${name}\u2069`; // So that a right-to-left name reorders nothing else.
export const presentCaller = ({ caller, members }) => members.find(({ name, away }) => name === caller && !away)?.name;

const log = [];
let announced; // The last announcement, less any news before it.
let stage; // The game, and whether it has a call. The last game opens or closes when this changes.
const rows = new Map(); // By name. A row lasts, so that its button keeps its place and its focus.

export function draw(screen, news) {
  const { name, view } = screen;
  const seated = screen.next_players.includes(name);
  const over = view?.is_over;
  const playing = view?.you && !over;
  const enough = screen.next_players.length >= screen.min_players;
  const shown = {
    you: !view?.you || !seated, join: !name, lobby: !view, stage: view, timing: seated, seat: name,
    card: playing, bingo: playing, result: over, "winning-card": view?.win, score: over,
    call: screen.can_call, "take-over": screen.can_take_over, "give-up": screen.can_give_up,
    next: seated, calls: view, history: view,
  };
  for (const [id, show] of Object.entries(shown)) $(id).hidden = !show;
  $("start").disabled = !(enough && seated);
  $("stage").classList.toggle("under-you", Boolean(shown.you));
  $("stage").classList.toggle("is-over", Boolean(over));

  say($("whoami"), [view && `Game ${view.game}`, name].filter(Boolean).join(" · "));
  drawLastGame(screen);
  say($("standing"), standing(screen));
  say($("waiting"), !enough ? "Share the link: a game needs two players."
    : seated ? "Start when everyone is here." : "Any seated player can start.");
  drawPlayers(screen);
  if (!view) return;

  drawCage(screen);
  drawBoard(view.called);
  drawLog(view);
  if (view.you) drawHand(view.you, view.game);
  if (over) drawResult(screen, enough);
  announce(announcement(screen), news);
}

// A deal loses nothing: the last game stays in sight until the first ball, and one tap away after it.
function drawLastGame({ view, last_result, last_winner }) {
  const [, name = "", words = ""] = (view?.is_over ? "" : last_result).match(/(.*)( won game \d+)$/) ?? [];
  for (const id of ["last-result", "last-winner"]) sayOf($(id), name, words);
  $("last-result").hidden = !words;
  document.body.classList.toggle("has-result", Boolean(words));
  $("last-card").hidden = !last_winner;
  say($("last-lines"), last_winner ? `With ${lineNames(last_winner.lines)}.` : "");
  const now = `${view?.game} ${view?.is_over} ${!view?.called.length}`;
  if (stage === now) return;
  stage = now;
  if (last_winner) drawWinningCard($("last-card"), last_winner);
  toggleLastGame(Boolean(words) && !view.called.length);
}

export function toggleLastGame(isOpen = $("last-game").hidden) {
  $("last-game").hidden = !isOpen;
  $("last-result").setAttribute("aria-expanded", isOpen);
  $("stage").classList.toggle("with-last-game", isOpen);
}

// News is read out once.
function announce(words, news) {
  if (news || words !== announced) say($("announcer"), news ? `${news} ${words}` : words);
  announced = words;
}

function standing({ name, members, next_players, max_players, max_members, was_freed, was_moved, kept_wins }) {
  const place = members.findIndex((member) => member.name === name) + 1 - max_players;
  if (next_players.includes(name)) return "You have a seat in the next game.";
  if (name) return `Every seat is taken. You are number ${place} on the waiting list.`;
  const why = was_freed ? "Your seat was freed while you were away. " : was_moved ? "Your seat was moved to another browser. " : "";
  if (members.length >= max_members) return `${why}The table and its waiting list are full. You can watch.`;
  const kept = kept_wins.map((old) => `${isolated(old.name)} brings back ${countOfWins(old.wins)}`);
  const wins = kept.length ? ` The name ${kept.join(", and the name ")}, in this browser.` : "";
  return why + (members.length < max_players ? "Join to play in the next game."
    : "Every seat is taken. You can join the waiting list.") + wins;
}

function announcement({ caller, members, can_give_up, view: { game, called, win, is_over, you } }) {
  if (is_over) return win ? `Bingo! ${win.player} wins with ${lineNames(win.lines)}.` : "The game has ended with no winner.";
  const away = can_give_up ? " All players are away."
    : members.some(({ name, gone }) => gone && name === caller) ? ` ${caller}, the caller, is away.` : "";
  if (!called.length) return `Game ${game} has started.${away || (caller ? ` ${caller} calls.` : "")}`;
  const empty = called.length === 75 ? " The cage is empty." : "";
  return `${label(called[called.length - 1])}.${empty}${you?.can_declare ? " You have a line!" : ""}${away}`;
}

function drawPlayers({ members, next_players, caller, view }) {
  for (const [name, row] of rows) {
    if (!members.some((member) => member.name === name)) rows.delete(name), row.remove();
  }
  members.forEach(({ name, wins, away, gone }, index) => {
    if (!rows.has(name)) {
      const free = make("button", "plain final", "Free seat");
      free.setAttribute("aria-label", `Free ${name}'s seat`);
      free.dataset.name = name;
      rows.set(name, make("li", "row", make("div", ""), free, make("b", "wins")));
    }
    const row = rows.get(name);
    const seat = view && !view.is_over && view.players.find((player) => player.name === name);
    const next = next_players.includes(name) ? "seat in the next game" : "waiting for a seat";
    const [about, free, score] = row.children;
    about.replaceChildren(
      make("bdi", "", name),
      seat && name === caller ? make("span", "tag", "caller") : "",
      away ? make("span", "tag away", "away") : "",
      make("p", "quiet", seat ? `${seat.to_go} to go · ${next}` : next));
    free.hidden = !gone;
    say(score, countOfWins(wins));
    if ($("players").children[index] !== row) $("players").insertBefore(row, $("players").children[index] ?? null);
  });
}

// The name and the words that say who calls.
function pace(screen) {
  const { name, caller, seconds, view } = screen;
  if (view.is_over) return ["", "The game has ended"];
  if (!caller) return ["", "All players are away"];
  if (view.called.length === 75) return ["", "Waiting for a shout"];
  if (!presentCaller(screen)) return ["", "The caller is away"];
  if (!seconds) return [caller, " calls"];
  // Beside Call, a phone has no room for both a name and the pace.
  return name === caller ? ["", `You call every ${seconds} s`] : [caller, ` calls every ${seconds} s`];
}

function drawCage(screen) {
  const { called } = screen.view;
  const last = called[called.length - 1];
  $("ball").className = `ball ${last ? letter(last) : ""}`;
  say($("ball"), last ? label(last) : "Ready");
  say($("count"), called.length === 75 ? "The cage is empty" : last ? `Call ${called.length} of 75` : "Eyes down!");
  sayOf($("pace"), ...pace(screen));
  $("pace").classList.toggle("away", !screen.view.is_over && !presentCaller(screen));
  say($("recent"), called.slice(-4, -1).reverse().map(label).join("  "));
}

function drawBoard(called) {
  $("board").replaceChildren(...LETTERS.flatMap((heading, row) => [
    make("b", heading, heading),
    ...Array.from({ length: 15 }, (_, column) => {
      const ball = 15 * row + column + 1;
      return make("span", ball === called[called.length - 1] ? "called last" : called.includes(ball) ? "called" : "", ball);
    }),
  ]));
  $("board").setAttribute("aria-label", `Called: ${[...called].sort((a, b) => a - b).map(label).join(", ") || "none"}`);
}

function drawLog(view) {
  const fresh = view.log.map(({ type, player, ball }) => {
    const who = make("bdi", "", player);
    const words = {
      call: [`${ball && label(ball)} is called`], daub: [who, ` daubs ${ball ? label(ball) : "a number"}`],
      win: [who, " wins!"], leave: [who, " leaves the game"], close: ["The game ends with no winner"],
    };
    return make("li", type, ...(words[type] ?? [who, `: ${type}`]));
  });
  for (const item of log.splice(view.events - view.log.length, Infinity, ...fresh)) item.remove();
  $("log").prepend(...fresh.reverse());
}

function drawResult({ members, view: { win, called } }, enough) {
  const how = win ? `With ${lineNames(win.lines)}, after ${called.length} calls.` : "Everybody with a card had gone.";
  const ranked = [...members].sort((a, b) => b.wins - a.wins).slice(0, 8);
  sayOf($("winner"), win?.player ?? "No winner", win ? " wins!" : "");
  $("winner").classList.toggle("long", $("winner").textContent.length > 15);
  say($("winning-lines"), how + (enough ? "" : " The next game needs another player."));
  say($("score"), `Score: ${ranked.map(({ name, wins }) => `${isolated(name)}\u00a0${wins}`).join(" · ")}`);
  if (win) drawWinningCard($("winning-card"), win);
}
