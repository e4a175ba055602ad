declare module "*.glsl" {
  const source: string;
  export default source;
}

declare module "*.jpg" {
  /** From the module that imports it. */
  const path: string;
  export default path;
}
