// Just enough of H.264's Annex B to configure a decoder.

export const nalTypes = { sps: 7, pps: 8 };

/** High profile, level 4.0: what a browser is asked about before any stream has begun. */
export const typicalCodec = "avc1.640028";

/** The NAL units of an access unit, without their start codes. */
export function nalUnits(bytes: Uint8Array): Uint8Array[] {
  const starts: number[] = [];
  for (let one = bytes.indexOf(1, 2); one >= 0; one = bytes.indexOf(1, one + 1)) {
    if (bytes[one - 1] === 0 && bytes[one - 2] === 0) starts.push(one + 1);
  }
  return starts.map((start, index) => {
    let end = (starts[index + 1] ?? bytes.length + 3) - 3;
    while (bytes[end - 1] === 0) end--; // A four-byte start code's first zero; no unit ends in one.
    return bytes.subarray(start, end);
  });
}

export function findUnit(units: Uint8Array[], type: number): Uint8Array {
  const unit = units.find(([header = 0]) => (header & 0x1f) === type);
  if (!unit) throw new Error(`a key frame has no NAL unit of type ${type}`);
  return unit;
}

/** RFC 6381's name for a stream. Safari refuses one that exceeds the profile or level it was told of. */
export function codecOf(sps: Uint8Array): string {
  return `avc1.${Array.from(sps.subarray(1, 4), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
