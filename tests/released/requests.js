// What the release's manual tells a program to ask, and how an answer is compared with the release's.
import { fileURLToPath } from "node:url";

export const stored = fileURLToPath(new URL("stored", import.meta.url));

export const typedLinks = [
  "saturn;t=2025-01-01",
  "earth/paris;t=2025-03-01T21:00Z;look=180,30;fov=80deg",
  "moon;from=earth/tokyo;t=2025-01-14T14:00Z;fov=1deg;s=T",
  "jupiter;from=earth/london;t=2025-01-14T21:00Z;up=10;fov=0.3deg;s=o",
  "sun@32.78,-96.8,200m;from=earth;t=2024-04-08T18:42:37Z;fov=3deg;time:pause",
  "sun;scale=0;t=2025-01-01;time:rate=2592000",
  "sun/earth@15,20.7446,20Mm;t=9233.12340jd;cq=-0.0108,0.9967,-0.0736,0.031;fov=45deg",
  "moon/copernicus;t=2025-01-10",
  "sirius;t=2025-01-01",
  "orion;t=2025-01-01",
  "sun/halley@10,20,60km;t=1986-02-09",
  "mars/north-camp@41.5,-12.25,500km;t=2025-01-01",
];

export const requests = [
  "snapshot.jpg?view=saturn;t=2025-01-01&width=80&height=60",
  "snapshot.png?view=globe&width=80&height=60",
  "snapshot.png?view=city&width=80&height=60",
  "snapshot.jpg?view=krypton",
  "snapshot.jpg?view=earth&width=5000",
  "api/view?view=saturn;t=2025-01-01",
  "share?view=saturn",
  "api/bodies",
  "api/bodies/io?t=2025-04-12",
  "api/bodies/halley?tdb=2446467.5",
  "api/search?q=alpha+cen",
  "api/search?q=canada+base&within=sun/mars&limit=1",
  "api/facts?id=sun/mars&t=2025-04-12",
  "api/about",
  "api/invite?room=ACEF3467&page=http://192.168.1.23:4177/",
  "api/lessons",
  "api/lessons/kept-seasons",
  "city.json",
  "navigator.json",
  "api/navigator/tree",
  "api/navigator/search?q=session",
  "api/navigator/coupling",
  "api/navigator/cycles",
  "openapi.json",
  "healthz",
  "readyz",
  "metrics",
  "settings",
  "guide",
  "join",
  "lesson?name=seasons",
];

/** Each field's path and type, such as `objects[].x: number`, to three levels. */
function fieldsOf(value, path = "", depth = 0) {
  if (value === null || depth > 3) return [];
  if (Array.isArray(value)) return [`${path}: array`, ...value.slice(0, 1).flatMap((each) => fieldsOf(each, `${path}[]`, depth + 1))];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, each]) => fieldsOf(each, path ? `${path}.${key}` : key, depth + 1));
}

/** What a program can rely on in an answer. */
export async function outlineOf(server, request) {
  const answer = await fetch(server.url + request);
  const type = answer.headers.get("content-type").split(";")[0];
  const text = await answer.text();
  const outline = { status: answer.status, type, fields: [] };
  if (request === "metrics") outline.fields = text.match(/(?<=^# TYPE ).*/gm);
  else if (request === "openapi.json") outline.fields = Object.keys(JSON.parse(text).paths);
  else if (type.endsWith("json") && !request.endsWith(".json")) outline.fields = fieldsOf(JSON.parse(text));
  return outline;
}
