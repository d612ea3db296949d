import { groupBy } from '../../group-by.ts';
import type { Extras } from '../../model/details.ts';
import { typedValue, userProperties } from '../max.ts';
import type { Element } from './element.ts';

/** What exporters write for their own importers, on nodes, meshes and scenes. No artist typed it. */
const HOUSEKEEPING = new Set(
  `visibility primary_visibility secondary_visibility cast_shadows receive_shadows originalMayaNodeId double_sided
  segment_scale_compensate target helper start_time end_time frame_rate layer roll connect tip_x tip_y tip_z
  collections active_collection`.split(/\s+/),
);
const EXPORTERS = /^(blender|FCOLLADA|MAYA|MAX3D|OpenCOLLADA.*|GOOGLEEARTH)$/i;

const techniquesOf = (owner: Element): Element[] =>
  owner.childrenNamed('extra').flatMap((extra) => extra.childrenNamed('technique'));

const keyOf = (element: Element): string =>
  (element.name === 'param' && (element.attribute('name') || element.attribute('sid'))) || element.name;

export function isHidden(node: Element): boolean {
  const switches = techniquesOf(node).flatMap((technique) => technique.childrenNamed('visibility'));
  return switches.some(({ text }) => /^(false|0([.,]0*)?)$/i.test(text.trim()));
}

/** The custom properties in an element's own `<extra>`. */
export function extrasOf(owner: Element): Extras | undefined {
  const entries = techniquesOf(owner).flatMap((technique) => {
    const isExporters = EXPORTERS.test(technique.attribute('profile'));
    const own = technique.children.filter(({ name }) => !(isExporters && HOUSEKEEPING.has(name)));
    return entriesOf(own.flatMap((child) => (child.name === 'dynamic_attributes' ? child.children : child)));
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A name that is repeated gives a list. */
function entriesOf(elements: Element[]): [string, unknown][] {
  return [...groupBy(elements, keyOf)].flatMap(([key, namesakes]): [string, unknown][] => {
    if (key === 'user_properties') return namesakes.flatMap(({ text }) => Object.entries(userProperties(text)));
    return [[key, namesakes.length > 1 ? namesakes.map(valueOf) : valueOf(namesakes[0])]];
  });
}

function valueOf(element: Element): unknown {
  if (element.children.length > 0) return Object.fromEntries(entriesOf(element.children));
  const [type, text] = [element.attribute('type'), element.text.trim()];
  if (/^(string|enum)$/i.test(type)) return text;
  if (/^bool(ean)?$/i.test(type)) return /^(1|true)$/i.test(text);
  return /^(float|double|int)\d/i.test(type) ? element.words().map(typedValue) : typedValue(text);
}
