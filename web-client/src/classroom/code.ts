export const codeLength = 8;

/** A code as the server and its proxy want it, from however it was typed: any case, with gaps, or as a whole link. */
export function bareCode(typed: string): string {
  const lastName =
    typed
      .replace(/[?#].*/, "")
      .replace(/[\s/]+$/, "")
      .split("/")
      .pop() ?? "";
  return lastName
    .replace(/%[\dA-F]{2}/gi, "")
    .normalize("NFKC")
    .replace(/[\s\p{Pd}]/gu, "")
    .toUpperCase();
}

/** In two halves, which are easier to read aloud. */
export const shownCode = (code: string): string => `${code.slice(0, codeLength / 2)}-${code.slice(codeLength / 2)}`;
