import { showVertexColours } from '../../../core/formats/reader.ts';
import { enforceLimit, LIMITS, type Limit } from '../../../core/limits.ts';
import { createMaterial, mapsOf, NO_MATERIAL, type Material } from '../../../core/model/material.ts';
import type { SourceNode, Surface, Warn } from '../../../core/scene/scene.ts';
import { jointsOf, type Morph } from './controllers.ts';
import type { ColladaNode, Instance, Library, Skin } from './library.ts';
import { localMatrix } from './motion.ts';
import { readSurfaces, type UnboundSurface } from './surfaces.ts';

/** Nodes that instance one another can double their number at every level. */
const NODES: Limit = { most: 1_000_000, text: 'a million nodes' };

/** Unfolds a visual scene into a list of nodes, with a copy for each instance. */
export class NodeTree {
  readonly nodes: SourceNode[] = [];
  readonly materials: Material[];
  /** What each node was made from, and the morph that it shows. */
  readonly sources = new Map<number, ColladaNode>();
  readonly morphed = new Map<number, Morph>();
  private readonly skinned: { node: number; skin: Skin; skeletons: string[] }[] = [];
  private readonly surfaces = new Map<string, UnboundSurface[]>();
  private readonly shown = new Set<Material>();
  private readonly materialNumbers: Map<string, number>;
  private readonly library: Library;
  private readonly morphs: Map<string, Morph>;
  private readonly warn: Warn;

  constructor(library: Library, materials: Map<string, Material>, morphs: Map<string, Morph>, warn: Warn) {
    this.library = library;
    this.morphs = morphs;
    this.warn = warn;
    this.materials = [...materials.values(), createMaterial(NO_MATERIAL)];
    this.materialNumbers = new Map([...materials.keys()].map((id, number) => [id, number]));
  }

  add(source: ColladaNode, parent: number, depth = 1): void {
    enforceLimit(LIMITS.nesting, depth);
    enforceLimit(NODES, this.nodes.length);
    const name = source.name || source.id;
    const node = this.nodes.push({ name, parent, transform: localMatrix(source) }) - 1;
    this.sources.set(node, source);
    const instances = [...source.instanceGeometries, ...source.instanceControllers];
    // A node has one skin and one set of morphs, so each of several meshes gets a node of its own.
    for (const instance of instances)
      this.show(instance, instances.length > 1 ? this.nodes.push({ name, parent: node }) - 1 : node);
    for (const id of [...source.nodes, ...source.instanceNodes]) {
      const child = this.library.nodes[id];
      if (child) this.add(child, node, depth + 1);
      else this.warn(`the node "${id}" is left out: it is not in this file`);
    }
  }

  /** For after the last `add`. A joint is looked for under the skin's skeletons first, as rigs may share names. */
  bindSkins(): void {
    const named = new Map<string | null, number[]>();
    for (const key of ['sid', 'id', 'name'] as const) {
      for (const [node, source] of this.sources) {
        const namesakes = named.get(source[key]) ?? [];
        named.set(source[key], namesakes);
        namesakes.push(node);
      }
    }
    for (const { node, skin, skeletons } of this.skinned) {
      const isInSkeleton = (joint: number): boolean =>
        joint >= 0 && (skeletons.includes(this.sources.get(joint)?.id ?? '') || isInSkeleton(this.nodes[joint].parent));
      this.nodes[node].joints = jointsOf(
        skin,
        (name) => named.get(name)?.find(isInSkeleton) ?? named.get(name)?.[0] ?? -1,
      );
    }
  }

  /** The first surface to show a material decides where the sets that its maps name are. */
  private renumberUvSets(material: Material, { uvSetNumbers }: UnboundSurface): void {
    if (this.shown.has(material)) return;
    this.shown.add(material);
    for (const [, map] of mapsOf(material)) map.uv = Math.max(0, uvSetNumbers.indexOf(map.uv));
  }

  private show({ id, materials, skeletons }: Instance, node: number): void {
    const { controllers, geometries } = this.library;
    const controller = controllers[id];
    // A skin may be laid over a morph.
    const geometryId = controller ? (controllers[controller.id]?.id ?? controller.id) : id;
    const [geometry, skin, morph] = [geometries[geometryId], controller?.skin, this.morphs.get(geometryId)];
    if (!geometry) return this.warn(`the geometry "${geometryId}" is left out: it is no mesh, or is not in this file`);

    const unbound = this.surfaces.get(id) ?? readSurfaces(geometry, { skin, morphs: morph?.offsets }, this.warn);
    this.surfaces.set(id, unbound);
    this.nodes[node].surfaces = unbound.map((surface): Surface => {
      const material =
        this.materialNumbers.get(materials[surface.symbol] ?? surface.symbol) ?? this.materials.length - 1;
      if (surface.colours) showVertexColours(this.materials[material]);
      this.renumberUvSets(this.materials[material], surface);
      return { ...surface, material };
    });
    this.nodes[node].morphWeights = morph?.weights;
    if (morph) this.morphed.set(node, morph);
    if (skin) this.skinned.push({ node, skin, skeletons });
  }
}
