// Inputs as pages and programs hold them, made into the files of a request.

/**
 * Rows of pixels with 1 to 4 bytes each, as `ImageData` has them.
 * @typedef {{data: Uint8Array | Uint8ClampedArray, width: number, height: number}} Pixels
 */

const KINDS = ["GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA"];

/** @type {OffscreenCanvasRenderingContext2D | null | undefined} kept, since a camera gives many frames */
let canvas;

/**
 * @param {any} given bytes, a blob, a text, pixels, or anything that a canvas can draw
 * @returns {Promise<import("./engine.js").Attachment>}
 */
export async function attachment(given) {
  return { name: given.name ?? "", bytes: await bytesOf(given) };
}

/**
 * @param {any} given
 * @returns {Promise<Uint8Array>}
 */
async function bytesOf(given) {
  const pixels = pixelsOf(given);
  if (pixels) return pam(pixels);
  if (given instanceof ArrayBuffer) return new Uint8Array(given);
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  if (given.arrayBuffer) return new Uint8Array(await given.arrayBuffer());
  if (typeof given === "string") return new TextEncoder().encode(given);
  if (given.outcome) return bytesOf(JSON.stringify(given));
  throw new TypeError("expected bytes, a blob, a text, pixels or a picture");
}

/**
 * @param {any} given
 * @returns {Pixels | undefined} if it is pixels, or a canvas can draw it
 */
export function pixelsOf(given) {
  if ((given?.width ?? given?.displayWidth) === undefined) return undefined;
  const pixels = given.data ? given : drawn(given);
  const { data, width, height } = pixels;
  if (!KINDS[data.length / (width * height) - 1] || data.BYTES_PER_ELEMENT !== 1)
    throw new TypeError(`expected 1 to 4 bytes for each of ${width} by ${height} pixels`);
  return pixels;
}

/**
 * @param {any} source
 * @returns {Pixels}
 */
function drawn(source) {
  const width = source.videoWidth ?? source.naturalWidth ?? source.displayWidth ?? source.width;
  const height = source.videoHeight ?? source.naturalHeight ?? source.displayHeight ?? source.height;
  if (!width) throw new TypeError("the picture is empty, or has not loaded");
  canvas ??= new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new TypeError("there is no canvas to draw the picture on");
  Object.assign(canvas.canvas, { width, height });
  canvas.drawImage(source, 0, 0);
  return canvas.getImageData(0, 0, width, height);
}

/**
 * A PAM file is a header and the plain pixels, so they take the library's one way in.
 * @param {Pixels} pixels
 * @returns {Uint8Array}
 */
function pam({ data, width, height }) {
  const depth = data.length / (width * height);
  const sizes = `WIDTH ${width}\nHEIGHT ${height}\nDEPTH ${depth}\nMAXVAL 255`;
  const header = new TextEncoder().encode(`P7\n${sizes}\nTUPLTYPE ${KINDS[depth - 1]}\nENDHDR\n`);
  const file = new Uint8Array(header.length + data.length);
  file.set(header);
  file.set(data, header.length);
  return file;
}
