// The symbologies that the library knows, and what people call them.

import { describe } from "../../lib/engine.js";

/** @type {[string, string][]} */
export const CHECKS = [
  ["auto", "automatic"],
  ["0", "none"],
  ["1", "one"],
  ["2", "two"],
];

/**
 * @param {string} symbology such as `code39`, `ean13` or `upca`
 * @returns {string} such as Code 39, EAN-13 or UPC-A
 */
export function kindName(symbology) {
  if (symbology === "gs1128") return "GS1-128";
  const [, short, variant] = /^(ean|upc|msi|itf|isbn)(.*)$/.exec(symbology) ?? [];
  if (short) return [short, variant].filter(Boolean).join("-").toUpperCase();
  const name = symbology
    .replace(/25$/, " 2 of 5")
    .replace(/^code(?=\d)/, "code ")
    .replace("iata", "IATA");
  return name[0].toUpperCase() + name.slice(1);
}

/** @returns {Promise<[string, string][]>} each symbology with its name */
export async function kinds() {
  /** @type {{const: string}[]} */
  const all = (await describe("barcode/read")).$defs.Symbology.oneOf;
  return all.map((kind) => [kind.const, kindName(kind.const)]);
}
