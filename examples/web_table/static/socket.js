// A socket that notices a stall, reconnects, and sends again whatever was not confirmed.
// The server answers each message in order, and a message that arrives twice happens once.

const HEARTBEAT = 3000;
const PATIENCE = 6000; // For an answer. So a stall shows within nine seconds.
const FINAL = { no_table: "This table has closed.", damaged: "This table's saved game cannot be read." };

export function connect({ onScreen, onStatus }) {
  const unconfirmed = [];
  let socket, watchdog;
  let failures = 0;

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
    socket.onopen = () => unconfirmed.forEach(({ text }) => socket.send(text));
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "screen") return onScreen(message);
      unconfirmed.shift().answer(message); // Only an answer shows that both directions work.
      failures = 0;
      onStatus("");
      watch();
    };
    ping();
    watch();
  }

  function watch() {
    clearTimeout(watchdog);
    if (unconfirmed.length) watchdog = setTimeout(lost, PATIENCE, {});
  }

  function lost({ reason }) {
    clearTimeout(watchdog);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    onStatus(FINAL[reason] ?? (reason === "full" ? "There is no room just now. Trying again…"
      : "Connection lost. Reconnecting… Your daubs and your shout are kept."));
    if (!FINAL[reason]) setTimeout(open, Math.min(250 * 2 ** failures++, 4000));
  }

  function send(message) {
    return new Promise((answer) => {
      const text = JSON.stringify(message);
      unconfirmed.push({ text, answer });
      if (socket?.readyState === WebSocket.OPEN) socket.send(text);
      if (socket && unconfirmed.length === 1) watch();
    });
  }

  function ping() {
    if (!unconfirmed.length) send({ table: "ping" });
  }

  open();
  setInterval(ping, HEARTBEAT);
  document.addEventListener("visibilitychange", ping);
  return send;
}
