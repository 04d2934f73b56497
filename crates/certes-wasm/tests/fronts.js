// Prints the package's reports for a file of requests. The Python tests compare them with the other fronts'.

import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { certes, ROOT } from "./installed.js";

function held(value) {
  if (Array.isArray(value)) return value.map(held);
  if (!/^[<@]/.test(value)) return value;
  const file = path.join(ROOT, value.slice(1));
  if (statSync(file).isFile()) return readFileSync(file, value[0] === "<" ? "utf8" : undefined);
  const names = readdirSync(file).sort((a, b) => parseInt(a) - parseInt(b));
  return names.map((name) => readFileSync(path.join(file, name)));
}

/** How many arguments come before the options, where that is not one. */
const PLACED = { "guess/boards": 2, "guess/next": 2, "guess/review": 2, "mines/generate": 0 };

const answers = [];
for (const line of readFileSync(process.argv[2], "utf8").trim().split("\n")) {
  const [name, request] = JSON.parse(line);
  const [subject, verb] = name.split("/");
  const options = Object.fromEntries(Object.entries(request).map(([field, value]) => [field, held(value)]));
  const call = certes[subject][`${verb}All`] ?? certes[subject][verb];
  answers.push([await call(...Array(PLACED[name] ?? 1), options)].flat());
}
console.log(JSON.stringify(answers));
