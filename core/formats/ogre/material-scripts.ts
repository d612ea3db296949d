import { asWarning, InputError, toDiagnostic, warning } from '../../diagnostic.ts';
import { resolveObject } from '../../effects/ogre/inherit.ts';
import { Resources } from '../../effects/ogre/resources.ts';
import { dirname, relative } from '../../files/paths.ts';
import { ownerOf } from '../../maps/owners.ts';
import { createMaterial, NO_MATERIAL, type Material } from '../../model/material.ts';
import type { ReadContext } from '../reader.ts';
import { toMaterial } from './materials.ts';

/**
 * A material for each name, from the scripts of the resource tree. None need exist, and then those of
 * `coloured` show their vertex colours.
 */
export function findMaterials(names: string[], coloured: Set<string>, context: ReadContext): Material[] {
  const { file, report, warn } = context;
  const resources = new Resources(context);
  const missing: string[] = [];
  // The search for maps stays near the mesh, so it is told the way to a texture that lies farther off.
  const wayTo = (asked: string, script: string): string => {
    const found = resources.image(asked);
    const isFar = found && dirname(found) !== dirname(file) && !ownerOf(found, file, resources.search.index, script);
    return isFar ? relative(dirname(file), found) : asked;
  };
  const find = (name: string): Material | undefined => {
    try {
      const script = resources.definition(name, (keyword) => keyword === 'material');
      if (!script) {
        missing.push(name);
        return undefined;
      }
      const whole = resolveObject(script, resources, (message, place) => report(warning(message, place)));
      return toMaterial(name, whole, (asked) => wayTo(asked, script.place.file));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(asWarning(toDiagnostic(error, file)));
      return undefined;
    }
  };
  const standIn = (name: string): Material =>
    createMaterial(name || NO_MATERIAL, coloured.has(name) ? { diffuse: [1, 1, 1], usesVertexColours: true } : {});
  const materials = names.map(
    (name) => (/^(BaseWhite(NoLighting)?)?$/.test(name) ? undefined : find(name)) ?? standIn(name),
  );
  if (missing.length > 0) warn(`no .material script nearby defines "${missing.join('", "')}"`, 'missing-file');
  return materials;
}
