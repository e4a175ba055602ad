// A link to the server that a test can break.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Open `url` in place of the server's own. It ends with the test `t`. */
export async function startWifi(t, server) {
  const sockets = new Set();
  let state = "up";
  const relay = createServer((near) => {
    if (state !== "up") return near.destroy();
    const far = connect(server.port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("data", (bytes) => state === "up" && to.write(bytes));
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.end());
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    state = "down";
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => relay.close(cut()));
  return {
    url: `http://127.0.0.1:${relay.address().port}/`,
    /** Both ends know at once. */
    cut,
    /** What is sent is lost, and neither end knows. */
    mute: () => (state = "mute"),
    mend() {
      cut();
      state = "up";
    },
  };
}
