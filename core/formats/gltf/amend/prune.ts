import type { GLTF } from '@gltf-transform/core';
import { foreignExtensionsOf } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';
import { REFERENCES } from '../references.ts';

type List = keyof typeof REFERENCES;

/** Drops what amending has left unused. What the file itself did not use stays, as its author left it. */
export class Pruner {
  /** Every entry of the file, and whether it was in use. */
  private readonly wasUsed = new Map<object, boolean>();
  private readonly mayRenumber: boolean;

  constructor(private readonly gltf: Gltf) {
    this.mayRenumber = foreignExtensionsOf(gltf.json).length === 0;
    for (const list of Object.keys(REFERENCES) as List[]) {
      const used = this.usedIn(list);
      gltf.json[list]?.forEach((entry, index) => this.wasUsed.set(entry, used.has(index)));
    }
  }

  /** The entries that are still wanted, whether or not the others can go. */
  wanted<Name extends List>(list: Name): NonNullable<GLTF.IGLTF[Name]> {
    const used = this.usedIn(list);
    const entries: object[] = this.gltf.json[list] ?? [];
    return entries.filter((entry, index) => used.has(index) || this.wasUsed.get(entry) === false) as never;
  }

  prune(...lists: List[]): void {
    const { json } = this.gltf;
    for (const list of this.mayRenumber ? lists : []) {
      const [old, kept]: object[][] = [json[list] ?? [], this.wanted(list)];
      if (kept.length === old.length) continue;
      const numbers = new Map(kept.map((entry, index) => [entry, index]));
      const moves = REFERENCES[list](json).map(({ owner, key }) => ({ owner, key, to: numbers.get(old[owner[key]]) }));
      for (const { owner, key, to = owner[key] } of moves) owner[key] = to;
      Object.assign(json, { [list]: kept });
    }
  }

  /**
   * For what Drydock itself added to a file, which no unknown extension names. Where nothing may be renumbered, it goes
   * from the end of its list, and a view before that is emptied.
   */
  pruneOwn(...lists: List[]): void {
    this.prune(...lists);
    const { gltf } = this;
    for (const list of this.mayRenumber ? [] : lists) {
      const [entries, kept] = [gltf.json[list] ?? [], new Set<object>(this.wanted(list))];
      entries.length = entries.findLastIndex((entry: object) => kept.has(entry)) + 1;
      for (const view of list === 'bufferViews' ? (gltf.json[list] ?? []) : [])
        if (!kept.has(view)) gltf.setBytes(view, new Uint8Array(4));
    }
  }

  /** Moves accessors out of the views that they shared with dropped or replaced ones, so that those views can go. */
  pruneAccessors(): void {
    const { gltf } = this;
    if (!this.mayRenumber) return;
    const viewOf = ({ bufferView = -1 }: GLTF.IAccessor): GLTF.IBufferView => gltf.view(bufferView);
    const kept = new Set(this.wanted('accessors'));
    for (const accessor of gltf.json.accessors ?? []) if (!kept.has(accessor)) gltf.vacated.add(viewOf(accessor));
    for (const accessor of kept)
      if (accessor.bufferView !== undefined && gltf.vacated.has(viewOf(accessor)))
        gltf.setValues(accessor, gltf.valuesOf(accessor));
    this.prune('accessors');
  }

  /** For a step that comes before the repairs, which would take an empty list for a fault of the file's. */
  pruneGeometry(): void {
    this.pruneAccessors();
    this.prune('bufferViews');
    if (this.gltf.json.bufferViews?.length === 0) delete this.gltf.json.bufferViews;
  }

  private usedIn(list: List): Set<number> {
    return new Set(REFERENCES[list](this.gltf.json).map(({ owner, key }) => owner[key]));
  }
}
