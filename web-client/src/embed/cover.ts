// What lies over a frame until it is touched. The wheel and a finger go through it to the host page.
import { element, session } from "../page";
import { icons } from "../ui/icons";

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

const invitation = matchMedia("(pointer: coarse)").matches ? "Tap to explore" : "Click to explore";
const hint = create("span", { textContent: invitation });

export const poster = create("img", { id: "poster", alt: "", hidden: true });
export const cover = create("button", { id: "cover", type: "button" });
export const wayOut = create("a", { id: "way-out", target: "_blank", rel: "noopener", title: "Open in Orrery" });

wayOut.setAttribute("aria-label", wayOut.title);
wayOut.innerHTML = `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${icons.expand}"/></svg>`;
cover.append(hint);
element("stage").after(poster, cover, wayOut);

export function showProblem(text?: string): void {
  hint.textContent = text ?? invitation;
  cover.classList.toggle("problem-shown", text !== undefined);
}

let wantedPoster = "";

/** The last picture stays until the next has come. A frame that is out of sight has no size, and needs none. */
export function showPoster(view: string, { afresh = false } = {}): void {
  if (innerWidth * innerHeight === 0) return;
  // Widths in steps let readers share their pictures. Only the height sets the scale, so the rest is cut off.
  const [width, height] = [16 * Math.ceil(innerWidth / 16), innerHeight].map((side) => Math.min(side, 2048)) as [number, number];
  const screen = devicePixelRatio > 1.25 && width * height <= 1280 * 720 ? "2" : "1";
  const url = session.url("snapshot.jpg", { view, width: String(width), height: String(height), screen });
  // A page reuses an image of the same address, whatever its headers say. A fragment never reaches a server.
  const src = (wantedPoster = afresh ? `${url}#${Date.now()}` : url);
  const next = Object.assign(new Image(), { src });
  next.onload = () => src === wantedPoster && Object.assign(poster, { src, hidden: false });
  next.onerror = () => setTimeout(() => src === wantedPoster && showPoster(view), 15_000);
}

export function hidePoster(): void {
  wantedPoster = "";
  poster.hidden = true;
}
