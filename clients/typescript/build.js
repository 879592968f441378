// Compiles src/ into dist/, once for `import` and once for `require`. `npm test` checks the types.
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { execPath } from "node:process";

function compile(...options) {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json"];
  execFileSync(execPath, [...tsc, ...options], { stdio: "inherit" });
}

rmSync("dist", { recursive: true, force: true });
compile("--outDir", "dist/esm");
compile("--outDir", "dist/cjs", "--module", "commonjs");
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
copyFileSync("../../LICENSE", "dist/LICENSE");
