/** Rows of pixels with 1 to 4 bytes each, as `ImageData` has them. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

/** A `Blob`, a `File` or a `Response`. */
export interface Readable {
  arrayBuffer(): Promise<ArrayBuffer>;
}

/** An image, a video, a canvas, an `ImageBitmap` or a `VideoFrame`. */
export type Drawable = { readonly width: number } | { readonly displayWidth: number };

/** A file's content. A string is the content itself and never a path. A report stands for its JSON. */
export type Input =
  string | ArrayBuffer | ArrayBufferView | Readable | Pixels | Drawable | { outcome: string };

/** How far a search has come. `total` is 0 when that is not known. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** A search that is stopped gives what it has proved, with the outcome `unfinished`. */
export interface Limits {
  /** Stop after this many seconds. */
  timeLimit?: number;
  /** Called now and then. */
  onProgress?: (progress: Progress) => void;
  /** Asked twenty times a second. */
  shouldStop?: () => boolean;
}

/** A report with the export that was asked for, if it has that form. */
export type Exported<Report, Form> = Report & { exported?: Form extends "png" | "pdf" ? Uint8Array : string };

/** A refusal. Observations that contradict each other are a report, and no error. */
export class CertesError extends Error {
  file: string | null;
  field: string | null;
  line: number | null;
  column: number | null;
}
