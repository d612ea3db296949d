import { IDENTITY_FRAME, type SceneNode } from '../../model/model.ts';
import { OBJECT_KEYWORDS, type WarnAt } from './ase-scanner.ts';
import { detailsOf, isAimed } from './details.ts';
import type { Entry } from './entries.ts';

interface Listed {
  entry: Entry;
  name: string;
  group?: Listed;
}

/** The file's objects, with parents before their children. `entries[n]` is the block of `nodes[n]`. */
export function readNodes(root: Entry, warn: WarnAt): { nodes: SceneNode[]; entries: Entry[] } {
  const listed = listObjects(root);
  const byName = new Map(listed.toReversed().map((object) => [object.name, object]));
  const parentOf = ({ entry, group }: Listed): Listed | undefined => {
    const name = entry.text('NODE_PARENT');
    return name === undefined || name === group?.name ? group : (byName.get(name) ?? group);
  };

  const indices = new Map<Listed | undefined, number>();
  const nodes: SceneNode[] = [];
  const entries: Entry[] = [];
  for (const object of listed) {
    // Names repeat, so parents can form a ring. Stopping at the first repeat opens it.
    const lineage = new Set<Listed>();
    for (
      let next: Listed | undefined = object;
      next && !indices.has(next) && !lineage.has(next);
      next = parentOf(next)
    ) {
      lineage.add(next);
    }
    for (const member of [...lineage].reverse()) {
      const { entry, name } = member;
      const parent = indices.get(parentOf(member)) ?? -1;
      indices.set(member, nodes.length);
      const isObject = (entry.child('MESH')?.mesh ?? entry.child('SHAPE_LINE')) !== undefined;
      nodes.push({ name, parent, isObject, frame: frameOf(entry), ...detailsOf(entry, name, warn) });
      entries.push(entry);
    }
  }
  return { nodes, entries };
}

function listObjects(block: Entry, group?: Listed): Listed[] {
  return block.children.flatMap((entry): Listed[] => {
    if (!OBJECT_KEYWORDS.has(entry.keyword) || entry === group?.entry) return [];
    if (entry.keyword !== 'GROUP') return [{ entry, name: entry.text('NODE_NAME') ?? '', group }];
    // Max puts a dummy with the group's name inside it, and that holds the group's pivot and parent.
    const name = entry.values.join(' ');
    const head = entry.all('HELPEROBJECT').find((helper) => helper.text('NODE_NAME') === name);
    const inner = { entry: head ?? entry, name, group };
    return [inner, ...listObjects(entry, inner)];
  });
}

/**
 * NODE_TM turned Y up on both sides, so that a node that is not rotated in Max is not rotated here. A camera or a light
 * keeps its own axes, since it looks along -Z in both.
 */
function frameOf(entry: Entry): number[] {
  const matrix = entry.child('NODE_TM');
  const [x, y, z, pivot] = [0, 1, 2, 3].map((row) => {
    const [a, b, c] = matrix?.numbers(`TM_ROW${row}`, 3) ?? IDENTITY_FRAME.slice(3 * row, 3 * row + 3);
    return [a, c, -b];
  });
  const axes = isAimed(entry) ? [x, y, z] : [x, z, y.map((value) => -value)];
  return [...axes.flat(), ...pivot].map((value) => value + 0);
}
