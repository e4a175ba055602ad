/** The addresses in the page's `?src=`: a city's, a navigator's, or both. */
export const sourcesIn = (search: string): string[] => new URLSearchParams(search).getAll("src").filter(Boolean);

/**
 * What the page's query asks of its first city, as the `defaults` of a hello. A `?src=` must not show the server's own
 * city meanwhile.
 */
export function cityDefaults(search: string): Record<string, string> | undefined {
  const defaults = {
    ...(sourcesIn(search).length > 0 && { ownFiles: "0" }),
    ...(new URLSearchParams(search).get("landscape") === "1" && { overview: "1" }),
  };
  return Object.keys(defaults).length > 0 ? defaults : undefined;
}
