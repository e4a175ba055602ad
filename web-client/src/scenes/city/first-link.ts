/** The addresses in the page's `?src=`: a city's, a navigator's, or both. */
export const sourcesIn = (search: string): string[] => new URLSearchParams(search).getAll("src").filter(Boolean);

/**
 * The link that the page opens with, given its query. A `?src=` that the link has no hash for yet must not show
 * the server's own city meanwhile.
 */
export function firstLink(link: string, search: string): string {
  const awaited = sourcesIn(search).length > 0 && !/;(city|nav)=[0-9a-f]{16}/i.test(link);
  const landscape = new URLSearchParams(search).get("landscape") === "1" && !link.includes("@");
  if (!awaited && !landscape) return link;
  return `${link || "city"}${landscape ? ";landscape=1" : ""}${awaited ? ";city=none" : ""}`;
}
