import { asWarning, InputError, toDiagnostic, warning } from '../../diagnostic.ts';
import { resolveObject } from '../../effects/ogre/inherit.ts';
import { Resources } from '../../effects/ogre/resources.ts';
import { childrenOf, firstPassesOf, nameOf, valuesIn, type Statement } from '../../effects/ogre/script.ts';
import { textureNameOf } from '../../effects/ogre/texture-names.ts';
import { dirname, relative } from '../../files/paths.ts';
import { ownerOf } from '../../maps/owners.ts';
import { createMapRef, createMaterial, NO_MATERIAL, type Material, type Rgb } from '../../model/material.ts';
import type { ReadContext } from '../reader.ts';

/** A material for each name, from the scripts of the resource tree. None need exist. */
export function findMaterials(names: string[], context: ReadContext): Material[] {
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
  const materials = names.map(
    (name) =>
      (/^(BaseWhite(NoLighting)?)?$/.test(name) ? undefined : find(name)) ?? createMaterial(name || NO_MATERIAL),
  );
  if (missing.length > 0) warn(`no .material script nearby defines "${missing.join('", "')}"`);
  return materials;
}

function toMaterial(name: string, material: Statement, wayTo: (asked: string) => string): Material {
  const passes = firstPassesOf(material);
  const property = (keyword: string): string[] => (passes.length > 0 ? valuesIn(passes[0], keyword) : []);
  const colour = (keyword: string, fallback: number): Rgb =>
    [0, 1, 2]
      .map((at) => Number(property(keyword)[at]))
      .map((value) => (value >= 0 && value <= 1e6 ? value : fallback)) as Rgb;

  // The colour map is the first that is not named as another kind, and is not a reflection.
  const [texture] = passes
    .flatMap((pass) => childrenOf(pass, 'texture_unit'))
    .flatMap((unit) => {
      const asked = textureNameOf(unit, material);
      const isOther =
        !/^(off)?$/.test(valuesIn(unit, 'env_map').join()) ||
        /normal|bump|spec|_(n|nm|nrm|s)\./i.test(`${nameOf(unit)} ${asked}`);
      return asked && !isOther ? { asked, uv: Number(/^\d$/.exec(valuesIn(unit, 'tex_coord_set').join())) } : [];
    });
  const unmasked = /^(alpha_blend|src_alpha)$/.test(property('scene_blend')[0]) ? 'blend' : 'opaque';
  return createMaterial(name, {
    diffuse: colour('diffuse', 1),
    specular: colour('specular', 0),
    emissive: colour('emissive', 0),
    twoSided: property('cull_hardware')[0] === 'none',
    usesVertexColours: property('diffuse')[0] === 'vertexcolour',
    alphaMode: property('alpha_rejection').length > 1 ? 'mask' : unmasked,
    maps: texture ? { diffuse: createMapRef(wayTo(texture.asked), { uv: texture.uv }) } : {},
  });
}
