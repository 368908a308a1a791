// The learned weights that come with Guti.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "./bundle.js";

const FOLDER = join(CHECKOUT, "crates/guti-search/weights");

/** Each file's bytes, by the fingerprint in its header. */
export function builtInWeights() {
  const files = readdirSync(FOLDER).filter((name) => name.endsWith(".weights"));
  return new Map(
    files.map((name) => readFileSync(join(FOLDER, name))).map((file) => [file.toString("ascii", 12, 28), file]),
  );
}
