import type { Model } from '../../core/model/model.ts';
import { nodeKeysOf } from '../viewport/live-state.ts';

export interface TreeRow {
  key: string;
  name: string;
  depth: number;
  /** With those of all that lies under it. */
  triangles: number;
  /** The place in the list after its last descendant. */
  end: number;
}

/** The nodes that hold triangles, and their ancestors, each followed by its descendants. */
export function treeRowsOf(model: Model): TreeRow[] {
  const { nodes, parts } = model;
  const keys = nodeKeysOf(model);
  const triangles = nodes.map(() => 0);
  const sizes = nodes.map(() => 0);
  for (const { node, triangleCount } of parts) triangles[node] += triangleCount;
  // A parent comes before its children, so one pass backwards adds them up, and one forwards places them.
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { parent } = nodes[node];
    if (triangles[node] > 0) sizes[node]++;
    if (parent < 0) continue;
    triangles[parent] += triangles[node];
    sizes[parent] += sizes[node];
  }

  const rows = Array.from<TreeRow>({ length: triangles.filter(Boolean).length });
  const next = new Map([[-1, { place: 0, depth: 0 }]]);
  nodes.forEach(({ name, parent }, node) => {
    const slot = next.get(parent);
    if (!slot || sizes[node] === 0) return;
    const { place, depth } = slot;
    slot.place += sizes[node];
    rows[place] = { key: keys[node], name, depth, triangles: triangles[node], end: slot.place };
    next.set(node, { place: place + 1, depth: depth + 1 });
  });
  return rows;
}
