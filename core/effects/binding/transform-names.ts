import type { Transform } from '../effect.ts';
import { wordsOf } from './words.ts';

export interface NamedTransform {
  transform: Transform;
  inverse: boolean;
  transposed: boolean;
}

/** In the order that a vertex passes through them. */
const SPACES = [/^(local|model|object|obj)$/, /^world$/, /^(camera|view|eye)$/, /^(proj\w*|screen|clip)$/];

/** By the space that it starts from, and by how many steps it takes. */
const STEPS: Transform[][] = [
  ['world', 'worldView', 'worldViewProjection'],
  ['view', 'viewProjection'],
  ['projection'],
];

const FACTORS = [/model|world|object|local/, /view|camera/, /proj(ection|ected|ect)?|perspective|ortho/];
const INITIALS = [/[mw]/, /v/, /p/];

/** `worldToCamera`, `ModelViewProjectionMatrix`, `uMVP`, `WorldIT` and the like. */
export function transformNamed(name: string): NamedTransform | undefined {
  const words = wordsOf(name).map((word) => (word === '2' ? 'to' : word));
  const joined = words.join('').replace(/matrix|transform(ation)?|mtx|mat|xf|\d/g, '');
  const suffix = /(?<=world|view|proj|projection|[mw]vp?)(it|i|t)$/.exec(joined)?.[0] ?? '';
  const inverse = joined.includes('inv') || suffix.includes('i');
  const transposed = joined.includes('transpose') || suffix.includes('t');
  const core = joined.slice(0, joined.length - suffix.length).replace(/inv(erse|erted|ert)?|transposed?/g, '');

  const spaces = /^(?:rotation)?(\w+?)(to|from)(\w+)$/.exec(core);
  const [from, to] = [spaces?.[1], spaces?.[3]].map((word) => SPACES.findIndex((space) => space.test(word ?? '')));
  if (from >= 0 && to >= 0 && from !== to) {
    const isBackwards = from > to !== (spaces?.[2] === 'from');
    return {
      transform: STEPS[Math.min(from, to)][Math.abs(from - to) - 1],
      inverse: inverse !== isBackwards,
      transposed,
    };
  }

  // Anything else in the name, as in `lightViewProjection`, makes it another matrix.
  const factors = /^[mwvp]{1,3}$/.test(core) ? INITIALS : FACTORS;
  const isWhole = factors.reduce((rest, factor) => rest.replace(factor, ''), core) === '';
  const has = factors.map((factor) => factor.test(core));
  if (!isWhole || !has.includes(true)) return undefined;
  const first = has.indexOf(true);
  return { transform: STEPS[first][has.lastIndexOf(true) - first], inverse, transposed };
}
