import type { Warn } from '../../../asset/asset.ts';
import { FbxObject, readObjects } from '../objects.ts';
import { FbxRecord } from '../record.ts';
import { FRAME_RATES } from '../takes.ts';
import { makerOf, properties } from './make.ts';
import { liftMeshes } from './meshes.ts';
import { liftTakes } from './takes.ts';
import { moveTexturesToMaterials } from './textures.ts';

/** The objects of an FBX 6, as version 7 would have them. It gives `top` the settings of version 7 too. */
export function readVersion6(top: FbxRecord, warn: Warn): FbxObject[] {
  const records = top.first('Objects')?.children ?? [];
  for (const record of records) upgradeProperties(record);
  for (const info of top.first('FBXHeaderExtension')?.all('SceneInfo') ?? []) upgradeProperties(info);
  giveIds(records, warn);
  top.children.push(settingsOf(top));

  const objects = readObjects(top);
  const models = objects.filter(({ record }) => record.name === 'Model');
  const make = makerOf(objects);
  liftMeshes(models, make);
  moveTexturesToMaterials(models, make, warn);
  liftTakes(top.first('Takes')?.all('Take') ?? [], models, make, warn);
  return objects;
}

/** Version 7 gives each property a second type. */
function upgradeProperties(record: FbxRecord): void {
  const list = record.first('Properties60')?.children ?? [];
  for (const { values } of list) values.splice(2, 0, '');
  record.children.push(new FbxRecord('Properties70', [], list));
}

/** Connections and takes go by name, so the name serves as the id. */
function giveIds(records: FbxRecord[], warn: Warn): void {
  const taken = new Set<string>();
  records.forEach((record, at) => {
    const id = record.textAt(0);
    record.values.unshift(taken.has(id) ? at : id);
    if (id && taken.has(id))
      warn(`several objects are named "${new FbxObject(record).name}": all that refers to them goes to the first`);
    taken.add(id);
  });
}

function settingsOf(top: FbxRecord): FbxRecord {
  const rate = Number(top.first('Version5')?.first('Settings')?.textOf('FrameRate'));
  const mode = Object.entries(FRAME_RATES).find(([, known]) => known === rate)?.[0] ?? 0;
  const own = top.first('Objects')?.first('GlobalSettings');
  return new FbxRecord('GlobalSettings', [], [properties({ TimeMode: mode }, own)]);
}
