// Edits to a log of bit rows. The library says what the frames are; this only finds them in the text,
// so that stamps, comments and the user's own separators survive.

/**
 * @typedef {object} Frame
 * @property {string} row as the library read it
 * @property {number} line
 * @property {number[]} columns where each of its segments is written
 */

/**
 * @param {string} text
 * @param {string[]} rows
 * @returns {Frame[] | null} nothing if some row is not written out in `text` as bits
 */
export function locate(text, rows) {
  const lines = text.split("\n");
  const frames = [];
  let line = 0;
  for (const row of rows) {
    const bits = [...row.replaceAll(" ", "")].map((bit) => `([${bit}])`);
    const written = new RegExp(`(?<![\\w?])${bits.join("[\\s,;|]*")}(?![\\w?])`, "d");
    let found = null;
    while (line < lines.length && !(found = written.exec(lines[line].split(/[#=]/)[0]))) line++;
    if (!found?.indices) return null;
    frames.push({ row, line: line++, columns: found.indices.slice(1).map(([start]) => start) });
  }
  return frames;
}

/**
 * @param {string} text
 * @param {Frame} frame
 * @param {number} segment
 * @param {(bit: string) => string} change
 * @returns {string}
 */
export function withSegment(text, { line, columns }, segment, change) {
  const lines = text.split("\n");
  const [old, at] = [lines[line], columns[segment]];
  return lines.with(line, old.slice(0, at) + change(old[at]) + old.slice(at + 1)).join("\n");
}

/**
 * Writes one frame's line `times` times, and keeps a count of frames on the first line true.
 * @param {string} text
 * @param {Frame[]} frames
 * @param {number} index
 * @param {number} times
 * @returns {string}
 */
export function withCopies(text, frames, index, times) {
  const lines = text.split("\n");
  const { line } = frames[index];
  if (lines[0].trim() === String(frames.length)) lines[0] = String(frames.length + times - 1);
  return lines.toSpliced(line, 1, ...Array(times).fill(lines[line])).join("\n");
}
