import { memoize } from '../../memoize.ts';
import type { Warn } from '../../asset/asset.ts';
import { readMorph, type Morph } from './controllers.ts';
import { byId, type Element } from './element.ts';
import { readSurfaces, type UnboundSurface } from './surfaces.ts';

/** A geometry, with what its controllers add. */
export interface Shape {
  surfaces: UnboundSurface[];
  isTwoSided: boolean;
  skin?: Element;
  morph?: Morph;
}

/** What the nodes of a scene can name. */
export class Library {
  readonly nodes: Map<string, Element>;
  /** Here the last with an id counts. */
  private readonly geometries: Map<string, Element>;
  private readonly controllers: Map<string, Element>;
  /** By the id of the geometry that they change: Blender writes a morph, but has the node name the plain geometry. */
  private readonly morphs: Map<string, Element>;
  constructor(
    root: Element,
    private readonly warn: Warn,
  ) {
    this.nodes = byId(root.all('node'));
    this.geometries = byId(root.all('geometry').toReversed());
    this.controllers = byId(root.all('controller'));
    this.morphs = new Map(root.all('morph').map((morph) => [morph.reference('source'), morph]));
  }

  private meshWithId(id: string): Element | undefined {
    const mesh = this.geometries.get(id)?.first('mesh');
    if (!mesh) this.warn(`the geometry "${id}" is left out: it is no mesh, or is not in this file`);
    return mesh;
  }

  /** `id` is that of a geometry or of a controller. */
  readonly shape = memoize((id: string): Shape | undefined => {
    const under = (top: string): string =>
      this.controllers.get(top)?.first('skin', 'morph')?.reference('source') ?? top;
    // A skin may be laid over a morph.
    const geometry = under(under(id));
    const [mesh, morphing] = [this.meshWithId(geometry), this.morphs.get(geometry)];
    if (!mesh) return undefined;
    const skin = this.controllers.get(id)?.first('skin');
    const morph = morphing && readMorph(morphing, mesh, (target) => this.meshWithId(target));
    const isTwoSided = this.geometries.get(geometry)?.isOn('double_sided') ?? false;
    return { skin, morph, isTwoSided, surfaces: readSurfaces(mesh, { skin, morph }, this.warn) };
  });
}
