/** The addresses in the page's `?src=`: a city's, a navigator's, or both. */
export const sourcesIn = (search: string): string[] => new URLSearchParams(search).getAll("src").filter(Boolean);

/**
 * The link that the page opens with, given its query. What the query asks for goes to the server as defaults, which
 * the link's own files and camera override. A `?src=` must not show the server's own city meanwhile.
 */
export function firstLink(link: string, search: string): string {
  const defaults = [
    sourcesIn(search).length > 0 && "ownFiles=0",
    new URLSearchParams(search).get("landscape") === "1" && "overview=1",
  ].filter(Boolean);
  return defaults.length > 0 ? [link || "city", ...defaults].join(";") : link;
}
