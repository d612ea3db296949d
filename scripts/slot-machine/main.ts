import { mkdir, writeFile } from 'node:fs/promises';
import { join, relative } from 'pathe';
import { format, resolveConfig } from 'prettier';
import { writeCabinet } from './model.ts';
import { showValues } from './show.ts';
import { paintSkins } from './skins.ts';

const NAME = 'slot-machine';
const folder = process.argv[2] ?? join('assets', 'models', NAME);
const skins = await paintSkins();
const textures = Object.fromEntries(Object.entries(skins).map(([skin, { name }]) => [skin, `${name}.png`]));

await mkdir(folder, { recursive: true });
for (const [skin, { image }] of Object.entries(skins))
  await image.png({ compressionLevel: 9 }).toFile(join(folder, textures[skin]));
await writeFile(join(folder, `${NAME}.obj`), writeCabinet(`${NAME}.mtl`, 'cabinet'));
await writeFile(join(folder, `${NAME}.mtl`), `newmtl cabinet\nmap_Kd ${textures.entSkin1}\n`);

const filepath = join(folder, `${NAME}.obj.drydock.json`);
const recipe = {
  version: 1,
  settings: { lightAltitude: 35, tuning: [{ values: showValues() }] },
  objects: [{ effect: relative(folder, join('assets', 'effects', `${NAME}.fx`)), textures }],
};
await writeFile(filepath, await format(JSON.stringify(recipe), { ...(await resolveConfig(filepath)), filepath }));
console.log(folder);
