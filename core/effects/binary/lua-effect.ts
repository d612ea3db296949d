import { InputError, warning, type Diagnostic } from '../../diagnostic.ts';
import { enforceLimit } from '../../limits.ts';
import { foldKey, FRAGMENT_SHADER, SHADER_PAIR, VERTEX_SHADER } from '../../lua/keys.ts';
import {
  allFields,
  fieldOf,
  isTable,
  type LuaField,
  type LuaFile,
  type LuaTable,
  type LuaValue,
} from '../../lua/lua-data.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import type { Description, Guess, NamedPath, PassDescription } from './description.ts';
import type { Flag, Flags } from './states.ts';

const STATE_LIST = /^(render(ing)?)?(states?|flags)(bits)?$/;
/** What surrounds a flag's name, as in `IsDepthTestingEnabled` and `ShouldBothTriangleSidesBeDrawn`. */
const FILLER = /^(is|should|enable|use|has|draw(ing)?)+|(enabled?|bedrawn)$/g;

const FLAG_KEYS: { key: RegExp; flags: Flag[]; isOpposite?: boolean }[] = [
  { key: /^(alpha(transparency|blend(ing)?)?|transparen(t|cy)|blend(ing)?)$/, flags: ['alpha'] },
  { key: /^(depth|z)test(ing)?$/, flags: ['depthTest'] },
  { key: /^(depth|z)writ(e|ing)$/, flags: ['depthWrite'] },
  { key: /^depth(buffer(ing)?)?$/, flags: ['depthTest', 'depthWrite'] },
  { key: /^(both(triangle)?sides|(two|double)sided)$/, flags: ['bothSides'] },
  { key: /^(cull(back)?(faces?)?|(back)?(face)?culling)$/, flags: ['bothSides'], isOpposite: true },
  { key: /^wireframe(mode)?$/, flags: ['wireframe'] },
];

/** What the places in a list of zeros and ones stand for. */
const POSITIONS = ['depthbuffering', 'alpha', 'bothsides'];

/** Reads an effect in any engine's spelling. Warnings go to `diagnostics`. */
export function describeLuaEffect(lua: LuaFile, diagnostics: Diagnostic[]): Description {
  const list = fieldOf(lua.table, /^passes$/);
  const tables = list ? itemsOf(list.value) : [lua.table];
  if (tables.length === 0 || !tables.every(isTable))
    throw new InputError('"passes" must be a list of tables, one for each pass', lua.placeOf(list ?? lua.table));
  enforceLimit(EFFECT_LIMITS.passes, tables.length, lua.placeOf(lua.table));
  const passes = tables.map((table, index) => describePass(table, index, lua, diagnostics));
  const [{ cull, target, draws }] = passes;
  const isExtended = list !== undefined || cull === 'front' || target !== undefined || draws === 'screen';
  return {
    passes,
    extension: isExtended ? lua.placeOf(list ?? lua.table) : undefined,
    guess: guessFromKeys(allFields(lua.table).flatMap(flagFieldsOf)),
  };
}

const itemsOf = (value: LuaValue): LuaValue[] => (isTable(value) ? value.items : []);

/** A path may be wrapped in a table. */
export function textOf(value: LuaValue | undefined): string | undefined {
  const inner = isTable(value) ? (value.items.at(0) ?? fieldOf(value, /^path$/)?.value) : value;
  return typeof inner === 'string' ? inner : undefined;
}

function describePass(table: LuaTable, index: number, lua: LuaFile, diagnostics: Diagnostic[]): PassDescription {
  const fields = allFields(table);
  const option = <Option extends string>(name: string, options?: Option[]): Option | undefined => {
    const field = table.fields.find(({ key }) => key === name);
    if (typeof field?.value !== 'string') return undefined;
    if (!options || options.includes(field.value as Option)) return field.value as Option;
    throw new InputError(`"${name}" must be one of: ${options.join(', ')}`, lua.placeOf(field));
  };
  const pathOf = (stage: string, key: RegExp, position: number): NamedPath => {
    for (const field of fields) {
      const listed = SHADER_PAIR.test(field.key) && isTable(field.value) ? field.value.items.at(position) : undefined;
      const path = textOf(key.test(field.key) ? field.value : listed)?.trim();
      if (path) return { path, place: lua.placeOf(field) };
    }
    throw new InputError(`this names no ${stage} shader`, lua.placeOf(table));
  };
  const cull = option('cull', ['back', 'front', 'none']);
  const byte = fields.find(({ key, value }) => STATE_LIST.test(key) && typeof value === 'number');
  if (byte && byte.value !== (Number(byte.value) & 0xff))
    throw new InputError(`"${byte.name}" does not fit in a byte`, lua.placeOf(byte));
  const flagFields = fields.filter(({ key }) => !(cull && key === 'cull')).flatMap(flagFieldsOf);
  const sides = cull && { bothSides: cull === 'none' };
  return {
    name: option('name') ?? String(index),
    vertex: pathOf('vertex', VERTEX_SHADER, 0),
    fragment: pathOf('fragment', FRAGMENT_SHADER, 1),
    states: byte ? Number(byte.value) : { ...readFlags(flagFields, lua, diagnostics), ...sides },
    cull,
    target: option('target'),
    draws: option('draws', ['model', 'screen']) ?? 'model',
  };
}

/** States that are listed, by name or by position, as if each were a field. */
function flagFieldsOf(field: LuaField): LuaField[] {
  const { key, value } = field;
  if (!STATE_LIST.test(key) || typeof value === 'number') return [field];
  const items = typeof value === 'string' ? (value.match(/\w+/g) ?? []) : itemsOf(value);
  return items.flatMap((item, position) => {
    if (isTable(item)) return [];
    const name = typeof item === 'string' ? item : (POSITIONS.at(position) ?? `number ${position + 1}`);
    return { ...field, name, key: foldKey(name), value: typeof item === 'string' || Boolean(item) };
  });
}

function meaningOf({ key }: LuaField): (typeof FLAG_KEYS)[number] | undefined {
  const bare = key.replace(FILLER, '');
  return FLAG_KEYS.find((meaning) => meaning.key.test(bare));
}

function readFlags(fields: LuaField[], lua: LuaFile, diagnostics: Diagnostic[]): Partial<Flags> {
  const flags: Partial<Flags> = {};
  for (const field of fields.filter(({ value }) => !isTable(value))) {
    const [meaning, word] = [meaningOf(field), JSON.stringify(field.value).replaceAll('"', '')];
    const isOn = /^(true|1|on|yes|enabled?)$/i.test(word);
    if (meaning && !isOn && !/^(false|0|off|no|disabled?)$/i.test(word))
      throw new InputError(`"${field.name}" must be true or false`, lua.placeOf(field));
    for (const flag of meaning?.flags ?? []) flags[flag] = meaning?.isOpposite ? !isOn : isOn;
    if (!meaning && field.value === true)
      diagnostics.push(warning(`"${field.name}" is not a render state that Drydock knows`, lua.placeOf(field)));
  }
  return flags;
}

function guessFromKeys(fields: LuaField[]): Guess | undefined {
  const known = fields.flatMap((field) => {
    const meaning = typeof field.value === 'string' && field.key === 'cull' ? undefined : meaningOf(field);
    return meaning ? [{ ...meaning, name: field.name }] : [];
  });
  const culling = known.find(({ isOpposite }) => isOpposite);
  const joint = known.find(({ flags }) => flags.length > 1);
  const single = known.find(({ flags }) => flags.length === 1 && flags[0].startsWith('depth'));
  if (joint && !single) return { scheme: 'three-bit', reason: `"${joint.name}" is one flag for depth test and write` };
  if (culling) return { scheme: '2015', reason: `"${culling.name}" turns culling on, not off` };
  return single && { scheme: 'four-bit', reason: `"${single.name}" sets depth test and write apart` };
}
