import type { Model } from '../../core/model/model.ts';

export interface TreeRow {
  node: number;
  name: string;
  depth: number;
  /** Triangles, lines and points, with those of all that lies under it. */
  primitives: number;
  /** The place in the list after its last descendant. */
  end: number;
}

function primitivesByNode({ nodes, parts, loose = [], copies = [] }: Model): number[] {
  const counts = nodes.map(() => 0);
  for (const { node, triangleCount } of parts) counts[node] += triangleCount;
  for (const { node, kind, positions } of loose) counts[node] += positions.length / (kind === 'lines' ? 6 : 3);
  for (const { node, of } of copies) counts[node] += counts[of];
  return counts;
}

/** The nodes that hold something to draw, and their ancestors, each followed by its descendants. */
export function treeRowsOf(model: Model): TreeRow[] {
  const { nodes } = model;
  const primitives = primitivesByNode(model);
  const sizes = nodes.map(() => 0);
  // A parent comes before its children, so one pass backwards adds them up, and one forwards places them.
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { parent } = nodes[node];
    if (primitives[node] > 0) sizes[node]++;
    if (parent < 0) continue;
    primitives[parent] += primitives[node];
    sizes[parent] += sizes[node];
  }

  const rows = Array.from<TreeRow>({ length: primitives.filter(Boolean).length });
  const next = new Map([[-1, { place: 0, depth: 0 }]]);
  nodes.forEach(({ name, parent }, node) => {
    const slot = next.get(parent);
    if (!slot || sizes[node] === 0) return;
    const { place, depth } = slot;
    slot.place += sizes[node];
    rows[place] = { node, name, depth, primitives: primitives[node], end: slot.place };
    next.set(node, { place: place + 1, depth: depth + 1 });
  });
  return rows;
}
