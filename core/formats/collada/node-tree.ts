import type { mat4 } from 'gl-matrix';
import type { AssetMesh, AssetNode, Warn } from '../../asset/asset.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { groupBy } from '../../group-by.ts';
import { enforceLimit, LIMITS, overLimit } from '../../limits.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import { jointsOf, type Morph } from './controllers.ts';
import type { Element } from './element.ts';
import { extrasOf, isHidden } from './extras.ts';
import type { Library } from './library.ts';
import type { Meshes } from './meshes.ts';
import { readCamera, readLight } from './optics.ts';
import { changeOfSpace, type Space } from './space.ts';
import { fixedStep, matrixOfSteps, stepsOf, type Step } from './transform.ts';

const SHAPES = ['instance_geometry', 'instance_controller'];

const instancesIn = (node: Element): Element[] => node.childrenNamed(...SHAPES, 'instance_camera', 'instance_light');

/** Unfolds a visual scene into a list of nodes. */
export class NodeTree {
  readonly nodes: AssetNode[] = [];
  /** What each node was made from, and the morph that it shows. */
  readonly sources = new Map<number, { element: Element; steps: Step[] }>();
  readonly morphed = new Map<number, Morph>();
  private readonly skinned: { node: number; skin: Element; skeletons: string[]; change?: mat4 }[] = [];
  private readonly sizes = new Map<Element, number>();
  private readonly bound = new Map<Element, AssetMesh>();
  private readonly spend = sceneBudget();

  constructor(
    private readonly library: Library,
    private readonly meshes: Meshes,
    private readonly warn: Warn,
  ) {}

  addScene(scene: Element, parent: number, space: Space): void {
    enforceLimit(LIMITS.objects, this.sizeOf(scene, 0));
    for (const child of this.childrenOf(scene)) this.add(child, parent, 1, space);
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

  private readonly contentOf = memoize((element: Element) => ({
    steps: stepsOf(element, this.library.writer),
    details: { extras: extrasOf(element), isHidden: isHidden(element) },
  }));

  private add(element: Element, parent: number, depth: number, outer: Space): void {
    enforceLimit(LIMITS.nesting, depth);
    const name = element.attribute('name') || element.attribute('id') || `node ${this.sources.size + 1}`;
    const [content, space] = [this.contentOf(element), this.library.spaceOf(element, outer)];
    const change = changeOfSpace(space, outer);
    const steps = change ? [fixedStep(change), ...content.steps] : content.steps;
    const node = this.nodes.push({ name, parent, transform: matrixOfSteps(steps), ...content.details }) - 1;
    this.sources.set(node, { element, steps });
    const instances = instancesIn(element);
    // A node has one mesh, one camera and one light, so each of several gets a node of its own.
    const kinds = groupBy(instances, (instance) => SHAPES.includes(instance.name) || instance.name);
    for (const [kind, own] of kinds) {
      for (const instance of own) {
        const holder = own.length > 1 ? this.nodes.push({ name, parent: node }) - 1 : node;
        if (kind === true) this.showShape(instance, holder, space);
        else this.showOptics(instance, holder, space);
      }
    }
    for (const child of this.childrenOf(element)) this.add(child, node, depth + 1, space);
  }

  private showOptics(instance: Element, node: number, space: Space): void {
    const { library, warn } = this;
    const source = library.optics.get(instance.reference('url'));
    if (!source) warn(`the camera or light "${instance.reference('url')}" is left out: it is not in this file`);
    else if (source.name === 'camera')
      this.nodes[node].camera = readCamera(source, library.spaceOf(source, space).metres);
    else this.nodes[node].light = readLight(source, library.writer, warn);
  }

  private showShape(instance: Element, holder: number, space: Space): void {
    const shape = this.library.shape(instance.reference('url'));
    if (!shape) return;
    const { surfaces, skin, morph, geometry } = shape;
    this.spend(surfaces);
    const change = changeOfSpace(this.library.spaceOf(geometry, space), space);
    const { name } = this.nodes[holder];
    const node = change ? this.nodes.push({ name, parent: holder, transform: change }) - 1 : holder;
    this.nodes[node].mesh = getOrInsert(this.bound, instance, () => this.meshes.bind(shape, instance));
    this.nodes[node].morphWeights = morph?.weights;
    if (morph) this.morphed.set(node, morph);
    const skeletons = instance.childrenNamed('skeleton').map(({ text }) => text.trim().replace(/^#/, ''));
    if (skin) this.skinned.push({ node, skin, skeletons, change });
  }

  /** A joint is looked for under the skin's skeletons first, as rigs may share names. */
  private bindSkins(): void {
    const attributeOf = (node: number, name: string): string => this.sources.get(node)?.element.attribute(name) ?? '';
    const indexes = ['sid', 'id', 'name'].map((name) =>
      groupBy(this.sources.keys(), (node) => attributeOf(node, name)),
    );
    for (const { node, skin, skeletons, change } of this.skinned) {
      const isInSkeleton = (joint: number): boolean =>
        joint >= 0 && (skeletons.includes(attributeOf(joint, 'id')) || isInSkeleton(this.nodes[joint].parent));
      this.nodes[node].joints = jointsOf(skin, change, (name) => {
        const namesakes = indexes.flatMap((index) => index.get(name) ?? []);
        return namesakes.find(isInSkeleton) ?? namesakes.at(0) ?? -1;
      });
    }
  }
}
