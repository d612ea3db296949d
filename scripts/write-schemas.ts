import { mkdirSync, writeFileSync } from 'node:fs';
import { JSON_SCHEMAS } from './json-schemas.ts';

mkdirSync('dist/schemas', { recursive: true });
for (const [name, schema] of Object.entries(JSON_SCHEMAS))
  writeFileSync(`dist/schemas/${name}`, `${JSON.stringify(schema, null, 2)}\n`);
