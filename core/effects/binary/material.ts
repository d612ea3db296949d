import { InputError, warning, type Diagnostic } from '../../diagnostic.ts';
import { extensionOf } from '../../files/paths.ts';
import { isImagePath, listImageFormats } from '../../images/image.ts';
import { EFFECT_PATH } from '../../lua/keys.ts';
import { allFields, fieldOf, isTable, type LuaField, type LuaFile, type LuaTable } from '../../lua/lua-data.ts';
import { kindOfLuaFile } from '../../lua/lua-kind.ts';
import { OTHER_IMAGE_EXTENSIONS } from '../../maps/names.ts';
import type { BindingHints } from '../bind-by-name.ts';
import { slotNamed } from '../binding/value-names.ts';
import { plainName } from '../binding/words.ts';
import type { ContentTrees } from '../content-trees.ts';
import { readBinaryEffect } from './layouts.ts';
import { textOf } from './lua-effect.ts';

const MAIN_COLOUR = /^(material|tint|diffuse|base)?color$/;

/** The effect that a material names. */
export function findEffectOf(material: LuaFile, trees: ContentTrees): { file: string; bytes: Uint8Array } {
  const field = allFields(material.table).find(({ key, value }) => EFFECT_PATH.test(key) && textOf(value));
  const [asked = '', place] = [textOf(field?.value), material.placeOf(field ?? material.table)];
  for (const file of trees.find(asked, place.file)) {
    const bytes = trees.shaders.bytesOf(file);
    if (kindOfLuaFile(bytes) === 'effect' || readBinaryEffect(bytes)) return { file, bytes };
  }
  throw new InputError(`the effect "${asked}" was not found`, place);
}

/** The numbers and textures in these files, of which the first to give one wins. */
export function hintsFrom(files: LuaFile[], trees: ContentTrees, diagnostics: Diagnostic[]): BindingHints {
  const entries = files.flatMap((lua) => entriesOf(lua.table).map((field) => ({ ...field, lua })));
  const values = entries.flatMap(({ name, value }) => {
    const numbers = isTable(value) ? [...value.items, ...value.fields.map((field) => field.value)] : [value];
    const isNumeric =
      numbers.length > 0 && numbers.every((number) => typeof number === 'number') && numbers.every(Number.isFinite);
    return isNumeric ? [{ name: plainName(name), numbers }] : [];
  });
  const textures = entries.flatMap(({ lua, ...field }) => {
    const asked = textOf(field.value) ?? '';
    if (!isImagePath(asked) && !OTHER_IMAGE_EXTENSIONS.includes(extensionOf(asked))) return [];
    const file = trees.findImage(asked, lua.placeOf(field).file);
    const message = `the texture "${asked}" was not found as ${listImageFormats('or')}`;
    if (!file.found) diagnostics.push(warning(message, lua.placeOf(field)));
    return [{ name: plainName(field.name), slot: slotNamed(field.name), file }];
  });
  return {
    valueFor({ sourceName }) {
      const wanted = plainName(sourceName);
      const isAlike = (name: string): boolean => MAIN_COLOUR.test(name) && MAIN_COLOUR.test(wanted);
      return (values.find(({ name }) => name === wanted) ?? values.find(({ name }) => isAlike(name)))?.numbers;
    },
    fileFor({ sourceName, type }, slot) {
      const named = textures.find(({ name }) => name === plainName(sourceName));
      return (named ?? textures.find((texture) => type === 'sampler2D' && texture.slot === slot))?.file;
    },
  };
}

/** Every field, with a record such as `{ name = "g_color", values = {...} }` as one under that name. */
function entriesOf(table: LuaTable): LuaField[] {
  const name = fieldOf(table, /^(handle|uniform|sampler)?name$/)?.value;
  const content = fieldOf(table, /^(values?|path)$/);
  if (typeof name === 'string' && content) return [{ ...content, name }];
  const inner = [...table.fields.map(({ value }) => value), ...table.items].filter(isTable);
  return [...table.fields, ...inner.flatMap(entriesOf)];
}
