// A teacher who drags the Earth, in a process that a crowd's clients cannot hold up: node teacher.js URL SECONDS
import { openClass, views } from "./client.js";

const [url, seconds] = [process.argv[2], Number(process.argv[3])];
const { teacher, code } = await openClass({ url }, { view: views.Earth }, 1);
teacher.send({ type: "rules", mayExplore: true });
process.send({ code });
process.once("message", async () => {
  const warmUpS = 2;
  setTimeout(() => process.send("measuring"), 1000 * warmUpS);
  const { fps, longestGapMs } = await teacher.drag(seconds, warmUpS);
  process.send({ fps, longestGapMs }, () => process.exit());
});
process.once("disconnect", () => process.exit());
