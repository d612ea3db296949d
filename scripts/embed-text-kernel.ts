// Makes the module that package.json names `#text-kernel`.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';

const compiled = 'dist/text.wasm';
writeFileSync(
  'dist/text-kernel.mjs',
  `export default new Uint8Array(JSON.parse('[${readFileSync(compiled).join()}]'));\n`,
);
rmSync(compiled);
