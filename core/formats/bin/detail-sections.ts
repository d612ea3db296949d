import type { MeshDetails, NodeDetails } from '../../model/details.ts';
import type { Material } from '../../model/material.ts';
import type { Model } from '../../model/model.ts';
import { soundExtras, soundMeshDetails, soundNodeDetails } from '../../model/sound-details.ts';
import { record, type Section } from './layout.ts';
import type { Pool } from './pool.ts';
import { damaged, itemAt, type Sections } from './sections.ts';

type ByNumber<Item> = Partial<Record<number, Item | null>>;

/** The `JSON` section. */
interface Details extends Pick<Model, 'extras' | 'copyright'> {
  nodes?: ByNumber<Omit<NodeDetails, 'isHidden'> & { meshExtras?: unknown }>;
  materials?: ByNumber<Pick<Material, 'extras' | 'extensions'>>;
  clips?: ByNumber<{ extras?: unknown }>;
}

const hasAny = (values: object): boolean => Object.values(values).some((value) => value !== undefined);

function byNumber<Item extends object>(items: Item[]): ByNumber<Item> | undefined {
  const entries = [...items.entries()].filter(([, item]) => hasAny(item));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function writeDetails({ nodes, materials, clips = [], ...model }: Model, text: Pool<string>): Section[] {
  const named = (namesOf: (mesh: MeshDetails) => string[] | undefined): ArrayBufferView[] =>
    nodes.flatMap(({ mesh = {} }, node) =>
      (namesOf(mesh) ?? []).flatMap((name) => record([node, text.offsetOf(name)])),
    );
  const details: Details = {
    copyright: model.copyright,
    extras: model.extras,
    nodes: byNumber(
      nodes.map(({ extras, camera, light, mesh }) => ({ extras, camera, light, meshExtras: mesh?.extras })),
    ),
    materials: byNumber(materials.map(({ extras, extensions }) => ({ extras, extensions }))),
    clips: byNumber(clips.map(({ extras }) => ({ extras }))),
  };
  return [
    ['MESH', named(({ name }) => (name ? [name] : []))],
    ['MNAM', named(({ morphNames }) => morphNames)],
    ['JSON', hasAny(details) ? [new TextEncoder().encode(JSON.stringify(details))] : []],
  ];
}

/** Gives a model that has just been read its names and details. */
export function viewDetails(sections: Sections, model: Model): Model {
  const { nodes, materials, clips = [] } = model;
  sections.records('MESH', 2, ([node, name]) => ((itemAt(nodes, node, 'node').mesh ??= {}).name = sections.name(name)));
  sections.records('MNAM', 2, ([node, name]) =>
    ((itemAt(nodes, node, 'node').mesh ??= {}).morphNames ??= []).push(sections.name(name)),
  );
  const details = parse(sections.bytes('JSON'));
  nodes.forEach((node, index) => {
    const own = details?.nodes?.[index];
    if (!own && !node.mesh) return;
    const mesh = soundMeshDetails({ ...node.mesh, extras: soundExtras(own?.meshExtras) }, node.morphWeights?.length);
    Object.assign(node, soundNodeDetails({ ...own, isHidden: node.isHidden }), { mesh });
  });
  if (!details) return model;
  materials.forEach((material, index) => {
    const own = details.materials?.[index];
    const extensions = Object.entries(soundExtras(own?.extensions) ?? {}).filter(([, each]) => each instanceof Object);
    material.extras = soundExtras(own?.extras);
    if (extensions.length > 0) material.extensions = Object.fromEntries(extensions) as Material['extensions'];
  });
  clips.forEach((clip, index) => (clip.extras = soundExtras(details.clips?.[index]?.extras)));
  const copyright = typeof details.copyright === 'string' ? details.copyright : undefined;
  return { ...model, extras: soundExtras(details.extras), copyright };
}

function parse(bytes: Uint8Array): Details | null {
  try {
    // A decoder takes no view of shared memory.
    return bytes.length > 0 ? (JSON.parse(new TextDecoder().decode(bytes.slice())) as Details | null) : null;
  } catch {
    throw damaged('its JSON section is not JSON');
  }
}
