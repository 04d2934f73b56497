// Files in and out: choosing, dropping and pasting them, and downloading results.

import { h } from "./dom.js";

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
 * One of the page's own examples.
 * @param {string} name
 * @returns {Promise<Blob>}
 */
export async function example(name) {
  return (await fetch(`/examples/${name}`)).blob();
}

/**
 * A button that takes files, which may also be dropped on or pasted into `area`.
 * @param {{label: string, area: HTMLElement | null, multiple?: boolean, accept?: string}} options
 *   with no `area`, files are dropped on the button itself
 * @param {(files: Upload[]) => unknown} take
 * @returns {HTMLElement}
 */
export function filePicker({ label, area, multiple = false, accept }, take) {
  /** @param {FileList | null | undefined} list */
  const receive = async (list) => {
    const files = [...(list ?? [])].slice(0, multiple ? undefined : 1);
    if (files.length > 0) take(await Promise.all(files.map((file) => upload(file.name, file))));
    input.value = "";
  };
  const input = h("input", { type: "file", class: "unseen", multiple, accept });
  input.addEventListener("change", () => receive(input.files));
  const picker = h("label", { class: "dropzone" }, input, label);

  const target = area ?? picker;
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    picker.classList.add("over");
  });
  target.addEventListener("dragleave", () => picker.classList.remove("over"));
  target.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    picker.classList.remove("over");
    receive(event.dataTransfer.files);
  });
  document.addEventListener("paste", (event) => {
    // A spreadsheet puts a picture of the cells beside their text, and the text is what is meant.
    const isTyping =
      event.target instanceof HTMLTextAreaElement && event.clipboardData?.types.includes("text/plain");
    if (area?.isConnected && !isTyping) receive(event.clipboardData?.files);
  });
  return picker;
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
