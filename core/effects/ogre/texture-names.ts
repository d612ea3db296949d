import { childrenOf, nameOf, valuesIn, type Statement } from './script.ts';

/** In OGRE's order: front, back, left, right, up, down. */
const FACES = ['_fr', '_bk', '_lf', '_rt', '_up', '_dn'];
const MOST_FRAMES = 256;

const withSuffix = (name: string, suffix: string): string => name.replace(/(\.[^./]*)?$/, `${suffix}$1`);

function aliasedName(unit: Statement, material: Statement): string | undefined {
  const [alias = nameOf(unit)] = valuesIn(unit, 'texture_alias');
  return childrenOf(material, 'set_texture_alias').findLast(({ values }) => values[0] === alias)?.values[1];
}

/** The image that a unit shows. Of an animation, that is the first frame. */
export function textureNameOf(unit: Statement, material: Statement): string | undefined {
  const { keyword, values = [] } =
    unit.children?.findLast((each) => /^(anim_|cubic_)?texture$/.test(each.keyword)) ?? {};
  // Exporters leave spaces unquoted, so a name runs up to its extension.
  const end = keyword === 'texture' ? values.findIndex((value) => /\.[a-z]\w\w\w?$/i.test(value)) : 0;
  const name = aliasedName(unit, material) ?? (values.slice(0, Math.max(end, 0) + 1).join(' ') || undefined);
  return keyword === 'anim_texture' ? frameNamesOf(unit).at(0) : name;
}

/** Either a name and a count, or each name. The duration comes last. */
export function frameNamesOf(unit: Statement): string[] {
  const names = valuesIn(unit, 'anim_texture').slice(0, -1);
  if (names.length !== 2 || !/^\d+$/.test(names[1])) return names;
  return Array.from({ length: Math.min(Number(names[1]), MOST_FRAMES) }, (_, frame) =>
    withSuffix(names[0], `_${frame}`),
  );
}

/** The six images of a cube map, in the order of `FACES`. */
export function faceNamesOf(unit: Statement, name: string): string[] {
  const listed = valuesIn(unit, 'cubic_texture');
  return listed.length >= FACES.length ? listed.slice(0, FACES.length) : FACES.map((face) => withSuffix(name, face));
}
