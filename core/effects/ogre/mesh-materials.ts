import { NameBinder } from '../bind-by-name.ts';
import type { EffectContext, EffectFile } from '../effect.ts';
import { forListing, joinParts, readPart } from '../problems.ts';
import { iterationsOf } from './bind-pass.ts';
import { resolveObject } from './inherit.ts';
import { lowerMaterial } from './lower.ts';
import { Properties } from './properties.ts';
import { reflectanceOf } from './reflectance.ts';
import { Resources } from './resources.ts';
import { childrenOf, firstPassesOf, valuesIn, type Statement } from './script.ts';
import { stateOf } from './states.ts';

const BEYOND_ONE_MAP =
  /^(env_map|(scroll|rotate)(_anim)?|scale|wave_xform|transform|(anim|cubic)_texture|(colour|alpha)_op(_ex)?)$/;

const ignore = (): void => undefined;

/**
 * One effect for those of a mesh's materials that the ship shader cannot show, each pass marked with its material.
 * One that has errors is left out, for the ship shader to draw. The mesh's reader has found the same scripts, but this
 * search is the effect's own watch list, so that a saved shader does not load the mesh again.
 */
export function readMeshMaterials(names: string[], context: EffectContext): EffectFile {
  const resources = new Resources(context);
  const binder = new NameBinder();
  const lower = (name: string): EffectFile | undefined => {
    const script = resources.definition(name, (keyword) => keyword === 'material');
    // The reader of the mesh has reported what finding and resolving a material can.
    if (!script || isPlain(resolveObject(script, resources, ignore))) return undefined;
    return lowerMaterial({ ...script, values: [name] }, resources, { draws: 'model' }, binder);
  };
  const parts = [...new Set(names)].map((name) => readPart(name, context.file, () => lower(name)));
  const { effects: lowered, failures, diagnostics } = joinParts(parts);

  const passes = lowered.flatMap(({ name, techniques: [first] }) =>
    first.passes.map((pass) => ({
      ...pass,
      name: first.passes.length > 1 ? `${name} ${pass.name}` : name,
      material: name,
    })),
  );
  const sources = new Map(lowered.flatMap((each) => each.sources).map((source) => [source.file, source]));
  return {
    effects: lowered.slice(0, 1).map((first) => ({
      ...first,
      name: 'Its own materials',
      techniques: [{ name: '0', passes }],
      targets: [],
      choices: [],
      sources: [...sources.values()],
    })),
    failures,
    diagnostics: forListing(diagnostics, context.file),
  };
}

/** At most one pass, which the ship shader can show. */
function isPlain(material: Statement): boolean {
  const passes = firstPassesOf(material);
  return (
    passes.length < 2 && passes.every((pass) => hasPlainContent(pass) && hasPlainStates(new Properties(pass, ignore)))
  );
}

/** No program, and at most one still map that repeats. */
function hasPlainContent(pass: Statement): boolean {
  const units = childrenOf(pass, 'texture_unit');
  const has = ({ children = [] }: Statement, pattern: RegExp): boolean =>
    children.some(({ keyword }) => pattern.test(keyword));
  const isPlainUnit = (unit: Statement): boolean =>
    !has(unit, BEYOND_ONE_MAP) && valuesIn(unit, 'tex_address_mode').every((mode) => mode === 'wrap');
  return units.length < 2 && units.every(isPlainUnit) && !has(pass, /^(vertex|fragment)_program_ref$/);
}

/** Lit and solid, or else either blended by its map's alpha or cut out at half of it. */
function hasPlainStates(pass: Properties): boolean {
  const { blend, depthTest, writesDepth, cull, ...others } = stateOf(pass);
  const { lighting, fog, colours } = reflectanceOf(pass);
  const cut = pass.get('alpha_rejection')?.values.join(' ');
  const mixes = blend?.source === 'source-alpha' && blend.destination === 'one-minus-source-alpha';
  const hasPlainAlpha = blend
    ? mixes && (blend.operation ?? 'add') === 'add' && colours.diffuse[3] === 1 && !cut
    : writesDepth && (!cut || /^greater(_equal)? 12[78]$/.test(cut));
  const hasOthers = [fog, iterationsOf(pass.block) > 1, ...Object.values(others)].some(Boolean);
  return hasPlainAlpha && lighting !== undefined && depthTest === 'less-equal' && cull !== 'front' && !hasOthers;
}
