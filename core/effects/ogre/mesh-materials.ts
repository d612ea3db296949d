import type { Diagnostic } from '../../diagnostic.ts';
import { NameBinder } from '../bind-by-name.ts';
import type { Effect, EffectContext, EffectFile } from '../effect.ts';
import { attempt, forListing } from '../problems.ts';
import { resolveObject } from './inherit.ts';
import { lowerMaterial } from './lower.ts';
import { Resources } from './resources.ts';
import { childrenOf, type Statement } from './script.ts';

const BEYOND_ONE_MAP = /^(env_map|(scroll|rotate)(_anim)?|scale|wave_xform|transform|anim_texture|colour_op(_ex)?)$/;

/**
 * One effect for those of a mesh's materials that the ship shader cannot show, each pass marked with its material.
 * One that has errors is left out, for the ship shader to draw. The mesh's reader has found the same scripts, but this
 * search is the effect's own watch list, so that a saved shader does not load the mesh again.
 */
export function readMeshMaterials(names: string[], context: EffectContext): EffectFile {
  const resources = new Resources(context);
  const binder = new NameBinder();
  const diagnostics: Diagnostic[] = [];
  const lower = (name: string): Effect[] => {
    const script = resources.definition(name, (keyword) => keyword === 'material');
    // The reader of the mesh has reported what finding and resolving a material can.
    if (!script || isPlain(resolveObject(script, resources, () => undefined))) return [];
    const own = lowerMaterial({ ...script, values: [name] }, resources, { draws: 'model' }, binder);
    for (const diagnostic of own.diagnostics) diagnostics.push(diagnostic);
    return own.effects;
  };
  const lowered = [...new Set(names)].flatMap((name) => attempt(context.file, diagnostics, () => lower(name)) ?? []);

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
    diagnostics: forListing(diagnostics, context.file),
  };
}

/** At most one pass, with no program and one still map. */
function isPlain(material: Statement): boolean {
  const passes = childrenOf(material, 'technique')
    .slice(0, 1)
    .flatMap((technique) => childrenOf(technique, 'pass'));
  const units = passes.flatMap((pass) => childrenOf(pass, 'texture_unit'));
  const has = (blocks: Statement[], pattern: RegExp): boolean =>
    blocks.some(({ children = [] }) => children.some(({ keyword }) => pattern.test(keyword)));
  return (
    passes.length < 2 &&
    units.length < 2 &&
    !has(passes, /^(vertex|fragment)_program_ref$/) &&
    !has(units, BEYOND_ONE_MAP)
  );
}
