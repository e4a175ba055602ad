import type { Paint } from "./display";

/** Video sizes are rounded, so their shape differs a little from the still's. That must not move the letterbox. */
const shapeTolerance = 0.04;

/** The canvas takes each frame's size and CSS stretches it. Its data attributes say what it shows. */
export function paintOn(canvas: HTMLCanvasElement): Paint {
  const context = canvas.getContext("2d", { alpha: false });
  let shape = 0;
  return ({ width, height, number, seq, still }, decoder, image) => {
    if (image) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      context?.drawImage(image, 0, 0, width, height);
    }
    if (still || Math.abs(shape / (width / height) - 1) > shapeTolerance) {
      shape = width / height;
      canvas.parentElement?.style.setProperty("--shape", String(shape));
    }
    Object.assign(canvas.dataset, { decoder, frame: number, seq, still });
  };
}
