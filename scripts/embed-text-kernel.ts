// Makes the module that package.json names `#text-kernel`.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';

const compiled = 'dist/text.wasm';
const base64 = readFileSync(compiled, 'base64');
writeFileSync(
  'dist/text-kernel.js',
  `export default Uint8Array.from(atob('${base64}'), (byte) => byte.charCodeAt(0));\n`,
);
rmSync(compiled);
