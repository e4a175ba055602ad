declare module "mux.js/lib/mp4/mp4-generator.js" {
  const generator: {
    initSegment(tracks: object[]): Uint8Array<ArrayBuffer>;
    moof(sequenceNumber: number, tracks: object[]): Uint8Array<ArrayBuffer>;
    mdat(data: Uint8Array): Uint8Array<ArrayBuffer>;
  };
  export default generator;
}
