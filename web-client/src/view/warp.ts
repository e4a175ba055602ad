// Draws a frame as a later camera would see it, over the picture. It loads after the first frame.
import type { Size } from "../stream/messages";
import type { Camera, Pair } from "./camera";
import { carry, type Mapping, mappingBetween } from "./mapping";
import { Pace } from "./pace";
import fragmentShader from "./warp.glsl";

const vertexShader = `attribute vec2 corner; varying vec2 at;
void main() { at = corner; gl_Position = vec4(corner * vec2(2, -2) + vec2(-1, 1), 0, 1); }`;
const options: WebGLContextAttributes = { alpha: false, antialias: false, depth: false };
const mostPixels = { gpu: 1920 * 1080, software: 640 * 360 };

export type Carry = (point: Pair, besideDisc?: boolean) => Pair | undefined;

/** Moves the points of a frame to a later camera, unless none would move by as much as a pixel. */
export function carrier(drawn: Camera, later: Camera): Carry | undefined {
  const mapping = mappingBetween(drawn, later, drawn.near?.plane);
  const moves = (point: Pair): boolean => {
    const [x, y] = carry(mapping, point) ?? [-1, -1];
    return Math.hypot((x - point[0]) * drawn.size[0], (y - point[1]) * drawn.size[1]) > 0.75;
  };
  const samples = [0.1, 0.45, 0.9];
  if (!samples.some((x) => samples.some((y) => moves([x, y])))) return undefined;
  return (point, besideDisc) => carry(mapping, point, besideDisc);
}

function prepare(gl: WebGLRenderingContext): WebGLProgram | undefined {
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
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
  // A driver may compile at the first draw, which must not be in the middle of a drag.
  gl.viewport(0, 0, 1, 1);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.flush();
  return program;
}

export class Warp {
  readonly inSoftware: boolean;

  private readonly canvas: HTMLCanvasElement = Object.assign(document.createElement("canvas"), { id: "warp", hidden: true });
  private readonly gl: WebGLRenderingContext | null;
  private readonly pace: Pace;
  private readonly locations = new Map<string, WebGLUniformLocation | null>();
  private program?: WebGLProgram;
  private uploaded?: object;

  constructor(picture: HTMLCanvasElement) {
    const quick: WebGLRenderingContext | null = this.canvas.getContext("webgl", { ...options, failIfMajorPerformanceCaveat: true });
    const gl = (this.gl = quick ?? this.canvas.getContext("webgl", options));
    const name = gl?.getExtension("WEBGL_debug_renderer_info");
    this.inSoftware = !quick || /swiftshader|llvmpipe/i.test(String(name && quick.getParameter(name.UNMASKED_RENDERER_WEBGL)));
    this.pace = new Pace(this.inSoftware ? mostPixels.software : mostPixels.gpu);
    const start = (): void => {
      this.locations.clear();
      this.uploaded = undefined;
      this.program = gl ? prepare(gl) : undefined;
    };
    start();
    // Without this a lost context never comes back.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", start);
    picture.after(this.canvas);
  }

  get works(): boolean {
    return this.program !== undefined && !this.gl?.isContextLost() && this.pace.keepsUp(performance.now());
  }

  get showing(): boolean {
    return !this.canvas.hidden;
  }

  hide(): void {
    this.canvas.hidden = true;
  }

  /** `source` shows `frame`, which was drawn with `drawn`. */
  draw(source: TexImageSource, frame: Size, drawn: Camera, later: Camera, waitedMs: number): void {
    const { gl, canvas } = this;
    if (!gl) return;
    if (this.uploaded !== frame) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    this.uploaded = frame;

    this.pace.waited(waitedMs, performance.now());
    const [across, down] = drawn.size;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(this.pace.pixels / (across * down)));
    const [width, height] = [Math.ceil(across * ratio), Math.ceil(down * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);

    this.setUniforms(gl, { ...mappingBetween(later, drawn, drawn.near?.plane), pixel: [1 / across, 1 / down] });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    canvas.hidden = false;
    canvas.dataset.moment = String(later.moment);
  }

  private setUniforms(gl: WebGLRenderingContext, values: Mapping & { pixel: Pair }): void {
    for (const [name, value] of Object.entries(values) as [string, number | number[]][]) {
      if (this.program && !this.locations.has(name)) this.locations.set(name, gl.getUniformLocation(this.program, name));
      const location = this.locations.get(name) ?? null;
      if (typeof value === "number") gl.uniform1f(location, value);
      else if (value.length === 9) gl.uniformMatrix3fv(location, false, value);
      else gl[value.length === 2 ? "uniform2fv" : "uniform3fv"](location, value);
    }
  }
}
