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

const attribute = (text: string): string => text.replace(/&/g, "&amp;").replace(/"/g, "&quot;").replace(/</g, "&lt;");

export function frameSnippet(base: string, link: string, description: string, key = ""): string {
  const src = `${base}embed${key && `?key=${encodeURIComponent(key)}`}#${link}`;
  const looks = `loading="lazy" allow="fullscreen" style="border:0;max-width:100%"`;
  return `<iframe src="${attribute(src)}" width="640" height="360" title="${attribute(description)}" ${looks}></iframe>`;
}

export function embedSnippet(src: string, { width, height }: Size, description: string): string {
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
