/** Reads environment variables whose value may instead be in the file that `<NAME>_FILE` names. */

/** Returns the value, or "" if neither variable is set or the runtime has no `process`. */
export function readVariable(name: string): string {
  if (typeof process === "undefined") return "";
  const value = process.env[name]?.trim() ?? "";
  const path = process.env[`${name}_FILE`]?.trim();
  if (!path) return value;
  if (value) throw new TypeError(`${name} and ${name}_FILE are both set. Set only one of them.`);
  let text: string;
  try {
    // `node:fs` is not imported, so that the client loads on runtimes without a file system.
    text = process.getBuiltinModule("node:fs").readFileSync(path, "utf8").trim();
  } catch (error) {
    // The message omits the path, because it may be the secret itself, set under the wrong name.
    const reason = (error as { code?: string }).code ?? "this needs Node 20.16 or newer";
    // eslint-disable-next-line preserve-caught-error -- its message has the path
    throw new TypeError(`${name}_FILE: cannot read that file: ${reason}.`);
  }
  if (!text) throw new TypeError(`${name}_FILE: ${path} is empty.`);
  return text;
}
