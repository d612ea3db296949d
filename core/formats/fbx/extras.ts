import type { Extras } from '../../model/details.ts';
import { userProperties } from '../max.ts';
import { FIRST_VALUE, type FbxObject } from './objects.ts';
import type { FbxRecord } from './record.ts';

/** What Maya, Max, MotionBuilder and Arnold keep for themselves among the user's properties. */
const NOT_THE_USERS = [
  /^((Maya|3dsMax)(\||$)|mr displacement )/,
  /^(currentUVSet|lockInfluenceWeights|filmboxTypeID|liw|Opacity)$/,
  /^(caustics|internal_reflections|exit_to_background|indirect_(diffuse|specular)|dielectric_priority)$/,
];
/** The text of Max's User Defined tab. */
const MAX_USER_TEXT = 'UDP3DSMAX';

/** The custom properties of these objects. Of two with one name, the later wins. */
export function extrasOf(...objects: FbxObject[]): Extras | undefined {
  const entries = objects.flatMap(({ properties }) => [...properties].flatMap(entriesOf));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function entriesOf([name, property]: [string, FbxRecord]): [string, unknown][] {
  const flags = property.textAt(FIRST_VALUE - 1);
  if (!flags.includes('U') || flags.includes('H') || NOT_THE_USERS.some((names) => names.test(name))) return [];
  if (property.values.length <= FIRST_VALUE) return [];
  if (name !== MAX_USER_TEXT) return [[name, valueOf(property)]];
  return Object.entries(userProperties(property.textAt(FIRST_VALUE)));
}

function valueOf(property: FbxRecord): unknown {
  const [type, text] = [property.textAt(1).toLowerCase(), property.textAt(FIRST_VALUE)];
  if (/string|url|time$|charptr/.test(type) && type !== 'ktime') return text;
  if (type === 'bool') return !/^[0\0FN]$/.test(text);
  // A choice lists its names after its number. A number may list its bounds.
  if (type === 'enum') return property.textAt(FIRST_VALUE + 1).split('~')[Number(text)] || Number(text);
  const values = property.values.slice(FIRST_VALUE).map(Number);
  if (/vector|color|double[234]|lcl/.test(type)) return values.map((value) => (Number.isFinite(value) ? value : null));
  return Number.isFinite(values[0]) ? values[0] : text;
}
