import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { squareImage } from '../images.ts';
import { paintMaps } from './painting/maps.ts';
import { buildShip, MAP_SIZE, SHIP_NAME } from './ship.ts';
import { writeAse } from './write-ase.ts';

const folder = process.argv[2] ?? join('assets', 'models', SHIP_NAME);
const meshes = buildShip();
const triangles = meshes.flatMap((mesh) => mesh.triangles);

await mkdir(folder, { recursive: true });
await writeFile(join(folder, `${SHIP_NAME}.ase`), writeAse(SHIP_NAME, meshes));
const recipe = { version: 1, settings: { shadows: true } };
await writeFile(join(folder, `${SHIP_NAME}.ase.drydock.json`), `${JSON.stringify(recipe, null, 2)}\n`);
for (const [suffix, bytes] of paintMaps(triangles, MAP_SIZE)) {
  await squareImage(bytes)
    .png({ compressionLevel: 9 })
    .toFile(join(folder, `${SHIP_NAME}${suffix}.png`));
}
console.log(`${folder}: ${triangles.length} triangles`);
