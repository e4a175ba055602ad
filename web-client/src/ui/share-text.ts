import type { Size } from "../stream/messages";

export const largestPictureSide = 4096;

/** Escapes only what would break a query, so that people can still read the link in it. */
function queryValue(link: string): string {
  return encodeURIComponent(link).replace(/%(2F|40|2C|3B|3D|3A)/g, (escaped) => decodeURIComponent(escaped));
}

export function snapshotUrl(base: string, link: string, { width, height }: Size, format: "png" | "jpg"): string {
  return `${base}snapshot.${format}?view=${queryValue(link)}&width=${width}&height=${height}`;
}

/** Chat programs never see what follows `#`, so this has the view in its query. */
export const previewUrl = (base: string, link: string): string => `${base}share?view=${queryValue(link)}`;

export function embedSnippet(src: string, { width, height }: Size, description: string): string {
  const attribute = (text: string): string => text.replace(/&/g, "&amp;").replace(/"/g, "&quot;").replace(/</g, "&lt;");
  return `<img src="${attribute(src)}" width="${width}" height="${height}" alt="${attribute(description)}">`;
}

/** The same shape in whole pixels, with no side over `most`. */
export function shrunkTo({ width, height }: Size, most: number): Size {
  const scale = Math.min(1, most / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

export function isPictureSize({ width, height }: Size): boolean {
  return [width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= largestPictureSide);
}
