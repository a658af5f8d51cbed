// Moves that the server has not confirmed, kept in this tab's storage so that a reload loses none.
// Only moves are safe to keep: each names its game, and a call names its place in that game too.

const KEY = `moves at ${location.pathname}`;
const unconfirmed = new Set();

function store() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...unconfirmed]));
  } catch {
    // A browser may refuse storage. The moves then last until a reload.
  }
}

export async function keepUntil(reply, name, message) {
  const move = { name, message };
  unconfirmed.add(move);
  store();
  await reply;
  unconfirmed.delete(move);
  store();
}

// What this seat sent before the reload. The browser may have held another seat then.
export function takeKept(name) {
  try {
    const moves = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
    sessionStorage.removeItem(KEY);
    return moves.filter((move) => move.name === name).map((move) => move.message);
  } catch {
    return [];
  }
}
