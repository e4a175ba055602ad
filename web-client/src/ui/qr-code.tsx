import type { JSX } from "preact";

export interface Qr {
  size: number;
  path: string;
}

export function QrCode({ qr, label }: { qr: Qr; label: string }): JSX.Element {
  return (
    <svg class="qr" viewBox={`0 0 ${qr.size} ${qr.size}`} role="img" aria-label={label}>
      <path d={qr.path} />
    </svg>
  );
}
