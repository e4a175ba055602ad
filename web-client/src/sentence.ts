/** The server's messages may be clauses, as a terminal prints them. */
export function asSentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[^.!?…]$/.test(text) ? "." : "");
}
