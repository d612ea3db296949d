import { showVertexColours } from '../reader.ts';
import { groupBy } from '../../group-by.ts';
import { enforceLimit, LIMITS, overLimit } from '../../limits.ts';
import { getOrInsert } from '../../memoize.ts';
import { createMaterial, NO_MATERIAL, type MapRef, type Material } from '../../model/material.ts';
import { sceneBudget } from '../../asset/budget.ts';
import type { AssetNode, Surface, Warn } from '../../asset/asset.ts';
import { jointsOf, type Morph } from './controllers.ts';
import { byId, type Element } from './element.ts';
import type { Library } from './library.ts';
import type { UnboundMaterial } from './materials.ts';
import type { UnboundSurface } from './surfaces.ts';
import { matrixOfSteps, stepsOf } from './transform.ts';

const instancesIn = (node: Element): Element[] => node.childrenNamed('instance_geometry', 'instance_controller');

/** Unfolds a visual scene into a list of nodes, with a copy for each instance. */
export class NodeTree {
  readonly nodes: AssetNode[] = [];
  readonly materials: Material[];
  /** What each node was made from, and the morph that it shows. */
  readonly sources = new Map<number, Element>();
  readonly morphed = new Map<number, Morph>();
  private readonly skinned: { node: number; skin: Element; skeletons: string[] }[] = [];
  private readonly sizes = new Map<Element, number>();
  private readonly texcoords: UnboundMaterial['texcoords'][];
  /** The number that the file gave each map's set, when its material was first shown. */
  private readonly firstSets = new Map<MapRef, number>();
  private readonly spend = sceneBudget();
  private readonly materialNumbers: Map<string, number>;

  constructor(
    private readonly library: Library,
    materials: Map<string, UnboundMaterial>,
    private readonly warn: Warn,
  ) {
    this.materials = [...[...materials.values()].map(({ material }) => material), createMaterial(NO_MATERIAL)];
    this.texcoords = [...materials.values()].map(({ texcoords }) => texcoords);
    this.materialNumbers = new Map([...materials.keys()].map((id, number) => [id, number]));
  }

  addScene(scene: Element, parent: number): void {
    enforceLimit(LIMITS.objects, this.sizeOf(scene, 0));
    for (const child of this.childrenOf(scene)) this.add(child, parent, 1);
    this.bindSkins();
  }

  private childrenOf(source: Element): Element[] {
    const instanced = source.childrenNamed('instance_node').flatMap((instance) => {
      const node = this.library.nodes.get(instance.reference('url'));
      if (!node) this.warn(`the node "${instance.reference('url')}" is left out: it is not in this file`);
      return node ?? [];
    });
    return [...source.childrenNamed('node'), ...instanced];
  }

  /** Nodes that instance one another can double their number at every level, so they are counted before any is made. */
  private sizeOf(source: Element, depth: number): number {
    if (depth > LIMITS.nesting.most) throw source.error(overLimit(LIMITS.nesting));
    const own = Math.max(1, instancesIn(source).length);
    return getOrInsert(this.sizes, source, () =>
      this.childrenOf(source).reduce((sum, child) => sum + this.sizeOf(child, depth + 1), own),
    );
  }

  private add(source: Element, parent: number, depth: number): void {
    enforceLimit(LIMITS.nesting, depth);
    const name = source.attribute('name') || source.attribute('id') || `node ${this.sources.size + 1}`;
    const node = this.nodes.push({ name, parent, transform: matrixOfSteps(stepsOf(source)) }) - 1;
    this.sources.set(node, source);
    const [instances, children] = [instancesIn(source), this.childrenOf(source)];
    for (const step of instances.length + children.length > 0 ? source.childrenNamed('lookat', 'skew') : [])
      this.warn(`the transform <${step.name}> is left out`);
    // A node has one skin and one set of morphs, so each of several meshes gets a node of its own.
    for (const instance of instances)
      this.show(instance, instances.length > 1 ? this.nodes.push({ name, parent: node }) - 1 : node);
    for (const child of children) this.add(child, node, depth + 1);
  }

  private show(instance: Element, node: number): void {
    const shape = this.library.shape(instance.reference('url'));
    if (!shape) return;
    const { surfaces, skin, morph, isTwoSided } = shape;
    this.spend(surfaces);
    const bindings = byId(instance.all('instance_material'), 'symbol');
    this.nodes[node].mesh = {
      surfaces: surfaces.map((surface) => this.withMaterial(surface, bindings.get(surface.symbol), isTwoSided)),
    };
    this.nodes[node].morphWeights = morph?.weights;
    if (morph) this.morphed.set(node, morph);
    const skeletons = instance.childrenNamed('skeleton').map(({ text }) => text.trim().replace(/^#/, ''));
    if (skin) this.skinned.push({ node, skin, skeletons });
  }

  private withMaterial(surface: UnboundSurface, binding: Element | undefined, isTwoSided: boolean): Surface {
    const id = binding?.reference('target') ?? surface.symbol;
    const number = this.materialNumbers.get(id) ?? this.materials.length - 1;
    const material = this.materials[number];
    if (surface.colours) showVertexColours(material);
    material.twoSided ||= isTwoSided;
    const inputs = byId(binding?.all('bind_vertex_input') ?? [], 'semantic');
    const uvSets = [...surface.uvSets];
    // The first surface to show a map decides the place of its set, and later ones put theirs there.
    for (const [map, texcoord] of this.texcoords.at(number) ?? []) {
      const set = Number(inputs.get(texcoord)?.attribute('input_set') ?? this.firstSets.get(map) ?? 0);
      const own = Math.max(0, surface.uvSetNumbers.indexOf(set));
      if (!this.firstSets.has(map)) {
        this.firstSets.set(map, set);
        map.uv = own;
      } else if (surface.uvSets[own]) uvSets[map.uv] = surface.uvSets[own];
    }
    return { ...surface, uvSets, material: number };
  }

  /** A joint is looked for under the skin's skeletons first, as rigs may share names. */
  private bindSkins(): void {
    const attributeOf = (node: number, name: string): string => this.sources.get(node)?.attribute(name) ?? '';
    const indexes = ['sid', 'id', 'name'].map((name) =>
      groupBy(this.sources.keys(), (node) => attributeOf(node, name)),
    );
    for (const { node, skin, skeletons } of this.skinned) {
      const isInSkeleton = (joint: number): boolean =>
        joint >= 0 && (skeletons.includes(attributeOf(joint, 'id')) || isInSkeleton(this.nodes[joint].parent));
      this.nodes[node].joints = jointsOf(skin, (name) => {
        const namesakes = indexes.flatMap((index) => index.get(name) ?? []);
        return namesakes.find(isInSkeleton) ?? namesakes.at(0) ?? -1;
      });
    }
  }
}
