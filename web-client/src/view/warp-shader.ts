// Warping on a GPU.
import type { Pair } from "./camera";
import type { Mapping } from "./mapping";
import type { Painter } from "./warp";
import fragmentShader from "./warp.glsl";

const vertexShader = `attribute vec2 corner; varying vec2 at;
void main() { at = corner; gl_Position = vec4(corner * vec2(2, -2) + vec2(-1, 1), 0, 1); }`;

function prepare(gl: WebGLRenderingContext, backdrop: ImageData): WebGLProgram | undefined {
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertexShader], [gl.FRAGMENT_SHADER, fragmentShader]] as const) {
    const shader = gl.createShader(type);
    if (!shader) return undefined;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return undefined;
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 2, 0, 0, 2]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  for (const unit of [gl.TEXTURE1, gl.TEXTURE0]) {
    gl.activeTexture(unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, backdrop.width, backdrop.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, backdrop.data);
  }
  gl.uniform1i(gl.getUniformLocation(program, "backdrop"), 1);
  // A driver may compile at the first draw, which must not be in the middle of a drag.
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.flush();
  return program;
}

/** Nothing without a real GPU: emulated, this shader takes twenty times as long as warp-script.ts does. */
export function shaderPainter(backdrop: ImageData): Painter | undefined {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false, failIfMajorPerformanceCaveat: true });
  const names = gl?.getExtension("WEBGL_debug_renderer_info");
  if (!gl || /swiftshader|llvmpipe/i.test(String(names && gl.getParameter(names.UNMASKED_RENDERER_WEBGL)))) return undefined;
  const program = prepare(gl, backdrop);
  if (!program) return undefined;

  const locations = new Map<string, WebGLUniformLocation | null>();
  const set = (name: string, value: number | readonly number[]): void => {
    if (!locations.has(name)) locations.set(name, gl.getUniformLocation(program, name));
    const location = locations.get(name) ?? null;
    if (typeof value === "number") gl.uniform1f(location, value);
    else if (value.length === 9) gl.uniformMatrix3fv(location, false, value);
    else gl[value.length === 2 ? "uniform2fv" : "uniform3fv"](location, value);
  };
  return {
    canvas,
    onGpu: true,
    isLost: () => gl.isContextLost(),
    take: (source) => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source),
    paint(mapping: Mapping, size: Pair, milkyWay: number) {
      gl.viewport(0, 0, canvas.width, canvas.height);
      for (const [name, value] of Object.entries(mapping) as [string, number | number[]][]) set(name, value);
      set("milkyWay", milkyWay);
      set("pixel", [1 / size[0], 1 / size[1]]);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
  };
}
