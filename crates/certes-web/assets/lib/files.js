// Files in and out: choosing, dropping and pasting them, and downloading results.

import { fill, h } from "./dom.js";

/** What fits in the server's 64 MiB once it is written in Base64. */
export const MAX_MIB = 47;

/**
 * A file as the routes take it.
 * @typedef {object} Upload
 * @property {string} name
 * @property {string} base64
 */

/**
 * @param {string} name
 * @param {Blob} blob
 * @returns {Promise<Upload>}
 */
export function upload(name, blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, base64: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * @param {string} base64
 * @param {string} [type]
 * @returns {Blob}
 */
export function blobOf(base64, type) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes], { type });
}

/**
 * @param {string} path
 * @returns {Promise<Response>} which is a success
 */
export async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/**
 * One of the page's own examples.
 * @param {string} name
 * @returns {Promise<Blob>}
 */
export async function example(name) {
  return (await fetched(`examples/${name}`)).blob();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>} the file, or those directly in the folder
 */
async function filesOf(entry) {
  /** @type {FileSystemEntry[]} */
  let entries = [entry];
  if (entry.isDirectory) {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    entries = [];
    for (let batch = await next(); batch.length > 0; batch = await next()) entries.push(...batch);
  }
  const files = /** @type {FileSystemFileEntry[]} */ (
    entries.filter((it) => it.isFile && it.name[0] !== ".")
  );
  return Promise.all(files.map((file) => new Promise((resolve, reject) => file.file(resolve, reject))));
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<File[]>}
 */
export async function dropped(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.map(filesOf))).flat();
}

/**
 * A button that takes files, which may also be dropped on or pasted into `area`.
 * @param {{label: string, area: HTMLElement | null, multiple?: boolean, accept?: string, video?: (file: File) => unknown}} options
 *   with no `area`, files are dropped on the button itself, or pasted while it has the focus;
 *   `video` is given a video as it is, whatever its size
 * @param {(files: Upload[]) => unknown} take
 * @returns {HTMLElement}
 */
export function filePicker({ label, area, multiple = false, accept, video }, take) {
  const error = h("p", { class: "error", role: "alert" });
  /** @param {Iterable<File>} given */
  const receive = async (given) => {
    const all = [...given];
    const files = multiple ? all : all.slice(0, 1);
    const mebibytes = Math.ceil(files.reduce((sum, file) => sum + file.size, 0) / 2 ** 20);
    input.value = "";
    if (video && files[0]?.type.startsWith("video/")) {
      fill(error);
      return void video(files[0]);
    }
    if (mebibytes > MAX_MIB) {
      fill(error, `That is ${mebibytes} MiB, and the page takes ${MAX_MIB} at most. The program takes more.`);
      return;
    }
    fill(error, files.length < all.length && `One file is taken here: ${files[0].name}.`);
    if (files.length > 0) take(await Promise.all(files.map((file) => upload(file.name, file))));
  };
  const input = h("input", { type: "file", class: "offscreen", multiple, accept });
  input.addEventListener("change", () => receive(input.files ?? []));
  const picker = h("label", { class: "dropzone" }, input, label);

  const target = area ?? picker;
  area?.addEventListener("files", (event) => receive(/** @type {CustomEvent} */ (event).detail));
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    picker.classList.add("over");
  });
  target.addEventListener("dragleave", () => picker.classList.remove("over"));
  target.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    picker.classList.remove("over");
    dropped(event.dataTransfer).then(receive, () => fill(error, "The folder could not be read."));
  });
  document.addEventListener("paste", (event) => {
    // A spreadsheet puts a picture of the cells beside their text, and the text is what is meant.
    const isTyping =
      event.target instanceof HTMLTextAreaElement && event.clipboardData?.types.includes("text/plain");
    const pointed = document.querySelector("main .dropzone:is(:hover, :focus-within)");
    const isMeant = pointed ? pointed === picker : area?.isConnected;
    if (isMeant && !isTyping && event.clipboardData?.files.length) receive(event.clipboardData.files);
  });
  return h("div", { class: "stack" }, picker, error);
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/**
 * Points an image at `blob` and frees the one it showed before.
 * @param {HTMLImageElement} image
 * @param {Blob} blob
 */
export function showBlob(image, blob) {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(blob);
}

/**
 * Orders files as a camera numbers them, `2.jpg` before `10.jpg`.
 * @param {{name: string}} a
 * @param {{name: string}} b
 */
export function byName(a, b) {
  return a.name.localeCompare(b.name, "en", { numeric: true });
}
