import type { Warn } from '../../asset/asset.ts';
import { memoize } from '../../memoize.ts';
import type { MeshDetails } from '../../model/details.ts';
import { readMorph, type Morph } from './controllers.ts';
import { byId, type Element } from './element.ts';
import { extrasOf } from './extras.ts';
import { spaceOf, type Space } from './space.ts';
import { readParts, type UnboundParts } from './surfaces.ts';
import type { Writer } from './writer.ts';

/** A geometry, with what its controllers add. */
export interface Shape extends UnboundParts {
  geometry: Element;
  details: MeshDetails;
  isTwoSided: boolean;
  skin?: Element;
  morph?: Morph;
}

/** What the nodes of a scene can name. */
export class Library {
  readonly nodes: Map<string, Element>;
  /** Cameras and lights. */
  readonly optics: Map<string, Element>;
  /** Here the last with an id counts. */
  private readonly geometries: Map<string, Element>;
  private readonly controllers: Map<string, Element>;
  /**
   * By the id of the geometry that they change: Blender writes a morph, but has the node name the plain geometry. Of
   * several, only the first has its targets.
   */
  private readonly morphs: Map<string, Element>;
  /** For what lies in a library that has an `<asset>` of its own. */
  private readonly shelves = new Map<Element, Element>();

  constructor(
    root: Element,
    readonly writer: Writer,
    private readonly warn: Warn,
  ) {
    this.nodes = byId(root.all('node'));
    this.geometries = byId(root.all('geometry').toReversed());
    this.controllers = byId(root.all('controller'));
    const morphs = root.all('morph').toReversed();
    this.morphs = new Map(morphs.map((morph) => [morph.reference('source'), morph]));
    this.optics = byId(root.childrenNamed('library_cameras', 'library_lights').flatMap(({ children }) => children));
    for (const shelf of root.children.filter((each) => each.childrenNamed('asset').length > 0))
      for (const child of shelf.children) this.shelves.set(child, shelf);
  }

  /** Without an `<asset>` in it or in its library, an element has the space of the one that shows it. */
  spaceOf(element: Element, outer: Space): Space {
    return spaceOf(element, spaceOf(this.shelves.get(element), outer));
  }

  private geometryWithId(id: string): Element | undefined {
    const geometry = this.geometries.get(id);
    if (geometry?.first('mesh')) return geometry;
    this.warn(`the geometry "${id}" is left out: it is no mesh, or is not in this file`);
    return undefined;
  }

  /** `id` is that of a geometry or of a controller. */
  readonly shape = memoize((id: string): Shape | undefined => {
    const under = (top: string): string =>
      this.controllers.get(top)?.first('skin', 'morph')?.reference('source') ?? top;
    // A skin may be laid over a morph.
    const base = under(under(id));
    const geometry = this.geometryWithId(base);
    const mesh = geometry?.first('mesh');
    if (!geometry || !mesh) return undefined;
    const named = [id, under(id)].flatMap((each) => this.controllers.get(each)?.first('morph') ?? []);
    const morphing = named.at(0) ?? this.morphs.get(base);
    const skin = this.controllers.get(id)?.first('skin');
    const morph = morphing && readMorph(morphing, mesh, (target) => this.geometryWithId(target));
    const details = {
      name: geometry.attribute('name'),
      extras: extrasOf(geometry),
      morphNames: morph?.targets.map(({ name }) => name),
    };
    const parts = readParts(mesh, { skin, morph }, this.writer, this.warn);
    return { ...parts, geometry, details, skin, morph, isTwoSided: geometry.isOn('double_sided') };
  });
}
