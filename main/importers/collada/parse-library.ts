import type { Document, Element } from '@xmldom/xmldom';
import { ColladaParser } from 'three/addons/loaders/collada/ColladaParser.js';
import { InputError } from '../../../core/diagnostic.ts';
import { countingUp } from '../../../core/geometry/attribute.ts';
import { unrollStrip } from '../../../core/geometry/triangulate.ts';
import type { Warn } from '../../../core/scene/scene.ts';
import { numbersIn } from '../words.ts';
import type { Parsed, Primitive, Source } from './library.ts';
import { allIn, childrenOf, firstIn, textOf, wordsOf } from './xml.ts';

const LIBRARIES = ['animations', 'controllers', 'geometries', 'nodes', 'visual_scenes'].map(
  (name) => `library_${name}`,
);

/** The parser's own way with a source is slow, and misses lists of ids and a stride that is left out. */
class Parser extends ColladaParser {
  override parseSource(source: Element): Source<number | string> {
    const floats = firstIn(source, 'float_array');
    return {
      array: floats ? numbersIn(textOf(floats)) : wordsOf(firstIn(source, 'Name_array', 'IDREF_array')),
      stride: Number(firstIn(source, 'accessor')?.getAttribute('stride') ?? 1),
    };
  }

  /** The parser is slow with long lists of corners. Those of <polygons> are short, one for each face. */
  override parseGeometryPrimitive(primitive: Element): Primitive {
    if (primitive.tagName === 'polygons') return super.parseGeometryPrimitive(primitive);
    const [p, vcount] = ['p', 'vcount'].map((name) => {
      const list = childrenOf(primitive, name).at(-1);
      if (list) primitive.removeChild(list);
      return list && numbersIn(textOf(list));
    });
    return { ...super.parseGeometryPrimitive(primitive), p, vcount };
  }
}

/** Rewrites the valid Collada that three's parser would skip or misread, and gives it only the libraries needed. */
export function parseLibrary(document: Document, root: Element, warn: Warn): Parsed {
  const create = (name: string, children: Element[]): Element => {
    const element = document.createElement(name);
    for (const child of children) element.appendChild(child);
    return element;
  };
  const merged = ['asset', ...LIBRARIES].map((name) =>
    create(
      name,
      childrenOf(root, name).flatMap((each) => childrenOf(each)),
    ),
  );
  const collada = create('COLLADA', merged);

  nameEverything(collada, warn);
  for (const unit of allIn(collada, 'unit'))
    unit.setAttribute('meter', (unit.getAttribute('meter') ?? '1').replace(',', '.'));
  for (const list of allIn(collada, 'p', 'v', 'vcount', 'skeleton', 'matrix', 'translate', 'rotate', 'scale')) {
    // Some exporters write numbers in the manner of their country.
    list.textContent = textOf(list).replaceAll(',', '.');
  }
  for (const strips of allIn(collada, 'tristrips', 'trifans')) {
    const triangles = create('triangles', [...childrenOf(strips, 'input'), create('p', [])]);
    (triangles.lastChild as Element).textContent = cornersOfStrips(triangles, strips).join(' ');
    triangles.setAttribute('material', strips.getAttribute('material') ?? '');
    strips.parentNode?.replaceChild(triangles, strips);
  }
  for (const holed of allIn(collada, 'ph')) {
    warn('the holes in polygons are filled');
    holed.parentNode?.replaceChild(childrenOf(holed, 'p')[0], holed);
  }

  return runParser(create('page', [collada]));
}

/** The parser was written for a page: it wants a global DOMParser, and it prints. Nothing else runs meanwhile. */
function runParser(page: Element): Parsed {
  const { console, DOMParser } = globalThis;
  const quiet = (): void => {};
  Object.assign(globalThis, {
    console: { debug: quiet, warn: quiet, error: quiet },
    DOMParser: class {
      parseFromString = (): Element => page;
    },
  });
  try {
    return new Parser().parse('<COLLADA/>');
  } finally {
    Object.assign(globalThis, { console, DOMParser });
  }
}

/** The parser keeps things by their ids, so those with none, or with the same, would overwrite one another. */
function nameEverything(collada: Element, warn: Warn): void {
  const makeUnique = (elements: Element[], attribute: string): void => {
    const taken = new Set<string | null>([null, '', '__proto__']);
    elements.forEach((element, index) => {
      const name = element.getAttribute(attribute);
      if (taken.has(name)) element.setAttribute(attribute, `${name ?? element.tagName} ${index + 1}`);
      taken.add(name);
    });
  };
  makeUnique(allIn(collada, 'animation'), 'id');
  makeUnique(allIn(collada, 'node'), 'id');
  for (const node of allIn(collada, 'node')) {
    makeUnique(childrenOf(node, 'matrix', 'translate', 'rotate', 'scale'), 'sid');
    const isObject = childrenOf(node, 'instance_geometry', 'instance_controller', 'node').length > 0;
    for (const { tagName } of isObject ? childrenOf(node, 'lookat', 'skew') : [])
      warn(`the transform <${tagName}> is left out`);
  }
  for (const channel of allIn(collada, 'channel')) {
    // A morph's weight is named with no node before it.
    const target = channel.getAttribute('target') ?? '';
    if (!target.includes('/')) channel.setAttribute('target', target.replace(/(?=\(|$)/, '/weights'));
  }
}

function cornersOfStrips(triangles: Element, strips: Element): string[] {
  const offsets = childrenOf(triangles, 'input').map((input) => Number(input.getAttribute('offset')));
  const stride = 1 + Math.max(...offsets);
  if (!(stride >= 1)) throw new InputError(`a <${strips.tagName}> has no valid inputs`);
  return childrenOf(strips, 'p').flatMap((strip) => {
    const words = wordsOf(strip);
    const corners = unrollStrip(countingUp(Math.floor(words.length / stride)), strips.tagName === 'trifans');
    return [...corners].flatMap((corner) => words.slice(stride * corner, stride * (corner + 1)));
  });
}
