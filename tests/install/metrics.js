// Prints the metrics of a server that has been used, for promtool to check.
import { startServer } from "../e2e/harness/server.js";
import { visit } from "./visit.js";

const server = await startServer();
await visit(server);
process.stdout.write(await (await fetch(`${server.url}metrics`)).text());
await server.stop();
