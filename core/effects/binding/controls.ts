import type { DeclaredUniform } from '../../shaders/program.ts';
import type { Control } from '../effect.ts';
import { plainName, wordsOf } from './words.ts';

const COLOUR = /color|tint|diffuse|ambient|specular|emissi|albedo|rgb|^k[ads]$/;

/** What lets a shader show something when nothing says what a number should be. The first that fits wins. */
const USUAL_VALUES: [RegExp, number][] = [
  [/padding|offset|translat|bias|emissi|linear|quadratic|fogstart|phase|angle|rotation|mouse|morphweight/, 0],
  // A particle lives for a few seconds. It is born at the start, and stays where the model is.
  [/life(time|span)$|duration$/, 5],
  [/^vertex.*(time|birth|age$|velocity|speed|index)/, 0],
  [/shininess|spec(ular)?(power|exp)|gloss|exponent/, 32],
  [/spotcutoff/, 180],
  [/spotcoscutoff/, -1],
  [/gamma/, 2.2],
  [/fresnel|density|heightscale|parallax|scenecolor/, 0.04],
  [/ambient|amplitude|thickness|reflectivity/, 0.2],
  [/cutoff|threshold|rough|metal|mix|blend|amount|factor|ratio|progress/, 0.5],
  [/fogend|far/, 1000],
];

export function sizeOf({ rows, columns, count = 1 }: DeclaredUniform): number {
  return rows * columns * count;
}

export function usualValue({ sourceName, type, rows, columns, count = 1 }: DeclaredUniform): number[] {
  const name = plainName(sourceName);
  const value = type === 'float' ? (USUAL_VALUES.find(([pattern]) => pattern.test(name))?.[1] ?? 1) : 1;
  const item = Array.from({ length: rows * columns }, (_, at) => {
    if (rows > 1) return Number(Math.floor(at / columns) === at % columns);
    if (at === 3 && COLOUR.test(name)) return 1;
    return /pos(ition)?$|cent(er|re)/.test(name) ? 0 : value;
  });
  // Of a kernel, the first tap alone keeps the brightness, however many are summed.
  const others = name.endsWith('weights') ? item.map(() => 0) : item;
  return Array.from({ length: count }, (_, at) => (at === 0 ? item : others)).flat();
}

/** Matrices, arrays and padding get none. */
export function controlFor(uniform: DeclaredUniform, value: number[]): Control | undefined {
  const { sourceName, type, semantic = '' } = uniform;
  const [size, name] = [sizeOf(uniform), plainName(sourceName)];
  const notes = new Map(Object.entries(uniform.annotations ?? {}).map(([key, note]) => [key.toLowerCase(), note]));
  const text = (key: string): string | undefined => [notes.get(key)].find((note) => typeof note === 'string');
  const number = (key: string): number | undefined => [notes.get(key)].find((note) => typeof note === 'object')?.[0];
  const widget = text('uiwidget')?.toLowerCase();
  if (size > 4 || uniform.rows > 1 || name.includes('padding') || widget === 'none') return undefined;

  const label = text('uiname') ?? sourceName.replace(/^[gu]_/, '');
  if (widget === 'bits') return { label, widget };
  const isColour = widget === 'color' || COLOUR.test(name) || COLOUR.test(wordsOf(semantic).join(''));
  const isWhole = type !== 'float' || undefined;
  if (size > 1) return { label, widget: size > 2 && isColour && !isWhole ? 'colour' : 'vector', isWhole };
  if (type === 'bool') return { label, widget: 'switch' };
  const [start = 0] = value;
  const isShare = /alpha|opacity|cutoff|threshold|rough|metal|mix|blend|progress/.test(name) && Math.abs(start) <= 1;
  const usualReach = type === 'float' ? 4 * Math.abs(start) || 1 : Math.max(8, 4 * Math.abs(start));
  const reach = isShare ? 1 : usualReach;
  return {
    label,
    widget: 'slider',
    min: number('uimin') ?? (start < 0 ? -reach : 0),
    max: number('uimax') ?? reach,
    step: isWhole ? Math.ceil(number('uistep') ?? 1) : number('uistep'),
    isWhole,
  };
}
