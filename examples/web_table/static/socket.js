// A socket that reconnects by itself. The server answers each message in order.

const REASONS = { full: "There is no room just now. Trying again…", no_table: "This table has closed." };

export function connect({ onScreen, onStatus }) {
  let socket;
  let unanswered = [];
  let failures = 0;

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type !== "screen") return unanswered.shift()(message);
      failures = 0;
      onStatus("");
      onScreen(message);
    };
    socket.onclose = ({ reason }) => {
      // Nothing is sent again: the next screen shows whether an unanswered move was stored.
      for (const answer of unanswered.splice(0)) answer({ type: "unknown" });
      onStatus(REASONS[reason] ?? "Connection lost. Reconnecting…");
      if (reason !== "no_table") setTimeout(open, Math.min(250 * 2 ** failures++, 4000));
    };
  }
  open();

  return async function send(message) {
    if (socket.readyState !== WebSocket.OPEN) {
      return { type: "error", message: "You are offline. Try again in a moment." };
    }
    socket.send(JSON.stringify(message));
    return new Promise((answer) => unanswered.push(answer));
  };
}
