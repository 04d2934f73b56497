// Writes each subject's functions and their types, from the schemas of its requests and reports.

import { compile } from "json-schema-to-typescript";

/** @typedef {Record<string, any>} Schema */
/** @typedef {{name: string, exports: string[], request: Schema, report: Schema, $defs: Schema}} Described */

const INPUTS = ["text", "file", "pictures", "files"];
const STYLE = { bannerComment: "", additionalProperties: false, declareExternallyReferenced: true };

/** @type {(schema: Schema) => boolean} */
const takesFile = (schema) => JSON.stringify(schema).includes('"x-file"');
/** @type {(word: string) => string} */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * The schema in the older draft that the compiler of types knows, with a file as an `Input`.
 * @param {Schema} schema
 * @returns {Schema}
 */
function compilable(schema) {
  return JSON.parse(JSON.stringify(schema), (_, value) => {
    if (value?.["x-file"]) return { tsType: "Input", description: value.description };
    // A description beside a reference would make a second copy of the type.
    if (value?.$ref && !value.properties) return { $ref: value.$ref };
    return value?.prefixItems ? { ...value, items: value.prefixItems } : value;
  });
}

/**
 * @param {string} subject
 * @param {Described[]} operations
 * @returns {Promise<{code: string, types: string}>}
 */
export async function subjectModule(subject, operations) {
  let code = `import { operation } from "./js/operation.js";
import modules from "./wasm/${subject}-modules.js";

export { CertesError } from "./js/operation.js";
`;
  let functions = "";
  /** @type {Schema[]} */
  const [$defs, roots] = [{}, {}];
  for (const { name: route, exports, request, report, $defs: used } of operations) {
    const verb = route.split("/")[1];
    const fields = Object.entries(/** @type {Record<string, Schema>} */ (request.properties));
    const places = fields.filter(([, schema]) => schema["x-flag"]?.place).map(([field]) => field);
    const inputs = INPUTS.filter((field) => request.properties[field] && !places.includes(field));
    const files = fields.filter(([, schema]) => takesFile(schema)).map(([field]) => field);
    const placed = places.length > 0 ? places : inputs.length > 0 ? ["input"] : [];

    const options = `${capital(verb)}Options`;
    const named = fields.map(([field, schema]) => [schema["x-flag"]?.name ?? field, schema]);
    const properties = Object.fromEntries(named.filter(([field]) => field !== "options"));
    Object.assign($defs, used, { [options]: { type: "object", properties } });
    Object.assign(roots, { [options]: { $ref: `#/$defs/${options}` }, [verb]: report });

    const many = inputs.includes("pictures") || inputs.includes("files") ? " | Input[]" : "";
    const parameters = placed.map(
      (field) => `${field}?: ${field === "input" ? `Input${many}` : `${options}["${field}"]`}, `,
    );
    const reported = report.$ref.split("/").at(-1);
    /** @type {(name: string, series: boolean, about: string) => void} */
    const add = (name, series, about) => {
      const forms = series ? "" : exports.map((form) => `"${form}"`).join(" | ");
      const [generic, option] = forms ? [`<Form extends ${forms}>`, " & { export?: Form }"] : ["", ""];
      const result = series ? `${reported}[]` : forms ? `Exported<${reported}, Form>` : reported;
      code += `export const ${name} = operation(modules, ${JSON.stringify({ route, placed, inputs, files, series })});\n`;
      functions += `\n/** ${about} */\nexport function ${name}${generic}(${parameters.join("")}options?: ${options} & Limits${option}): Promise<${result}>;\n`;
    };
    add(verb, request["x-series"] === "always", request.description);
    if (request["x-series"] === "maybe")
      add(`${verb}All`, true, `The same as \`${verb}\`, for each problem in an input that holds many.`);
  }
  const all = await compile(compilable({ type: "object", properties: roots, $defs }), "All", STYLE);
  const types = `import type { Exported, Input, Limits } from "./js/common.js";

export { CertesError } from "./js/common.js";
export type { Input, Limits, Pixels, Progress } from "./js/common.js";
${functions}
${all.replace(/^export interface All \{[^}]*\}\n/m, "")}`;
  return { code, types };
}
