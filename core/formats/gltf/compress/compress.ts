import { foreignExtensionsOf } from '../extensions.ts';
import { DRACO, MESHOPT, type Gltf } from '../gltf.ts';

/** Has every accessor packed by meshopt when the file is laid out. */
export async function compressGeometry(gltf: Gltf): Promise<void> {
  const { accessors = [], extensionsUsed = [] } = gltf.json;
  const isPacked = [DRACO, ...MESHOPT].some((name) => extensionsUsed.includes(name));
  if (isPacked || accessors.length === 0 || foreignExtensionsOf(gltf.json).length > 0) return;
  gltf.declare(MESHOPT[0]);
  for (const accessor of accessors) gltf.setValues(accessor, gltf.valuesOf(accessor));
}
