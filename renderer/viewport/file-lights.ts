import { DirectionalLight, Group, MathUtils, PointLight, Spherical, SpotLight } from 'three';
import { linearToTyped } from '../../core/model/colour.ts';
import type { Light } from '../../core/model/details.ts';
import { MOST_LIT, shiningNodesOf } from '../../core/model/file-lights.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { MOST_GAIN } from '../../core/recipe/view-settings.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import type { Look } from '../../runtime/ship/look.ts';
import type { NodePlace, NodePlaces } from './node-places.ts';

/** In model units: three.js lets a light grow no brighter from this near. */
const NEAREST = 0.1;
/** For each light, as file-lights.glsl reads them. */
const FLOATS = 12;
const LAMPS = { directional: DirectionalLight, point: PointLight, spot: SpotLight };

interface Shining {
  node: number;
  light: Light;
  lamp: DirectionalLight | PointLight | SpotLight;
}

/** The lights of the model's file: as three.js's own for its materials, and as uniforms for the ship shader. */
export class FileLights extends Group {
  private shining: Shining[] = [];
  /** The strongest directional one is drawn as the sun, and so casts its shadows. */
  private main?: Omit<Shining, 'lamp'>;
  private view?: ModelView;
  private readonly table = new Float32Array(FLOATS * MOST_LIT);

  constructor(private readonly look: Look) {
    super();
    look.set({ fileLights: this.table, fileLightCount: 0 });
  }

  /** Without a model, they are off. */
  take(view: ModelView | undefined): void {
    if (view === this.view) return;
    this.view = view;
    const strongest = view ? strongestOf(view) : [];
    this.main = strongest.find(({ light }) => light.type === 'directional');
    const others = strongest.filter((each) => each !== this.main);
    this.shining = others.map(({ node, light }) => ({ node, light, lamp: new LAMPS[light.type]() }));
    this.clear();
    for (const { lamp } of this.shining) this.add(lamp, ...('target' in lamp ? [lamp.target] : []));
    this.look.set({ fileLightCount: this.shining.length });
    this.look.flip({ FILE_LIGHTS: others.length > 0 && MOST_LIT });
  }

  /** What becomes of the sun's settings. Nothing, while no light is on. */
  sunOf(places: NodePlaces | undefined, stops: number): Partial<Settings> {
    if (!this.main || !places) return this.shining.length > 0 ? { lightColor: [0, 0, 0], shadows: false } : {};
    const { node, light } = this.main;
    const { phi, theta } = new Spherical().setFromVector3(places.of(node).forward.negate());
    const strength = (2 ** stops * light.intensity) / Math.PI;
    return {
      lightColor: linearToTyped(light.colour.map((value) => strength * value)),
      lightDirection: MathUtils.radToDeg(theta),
      lightAltitude: 90 - MathUtils.radToDeg(phi),
    };
  }

  /** Call this before each frame. */
  follow(places: NodePlaces, stops: number): void {
    const { scale } = places;
    this.look.set({ nearestLightSquared: (NEAREST * scale) ** 2 });
    this.shining.forEach((each, at) => {
      setLamp(each, places.of(each.node), scale, 2 ** stops);
      this.table.set(rowOf(each), FLOATS * at);
    });
  }
}

/** The gain at which the lights together would show a white surface in the model's middle as white. */
export function fittingStopsOf(view: ModelView): number {
  const lux = strongestOf(view).reduce((sum, each) => sum + each.lux, 0);
  return lux > 0 ? MathUtils.clamp(Math.round(2 * Math.log2(Math.PI / lux)) / 2, -MOST_GAIN, MOST_GAIN) : 0;
}

/** Those that are drawn, with what each gives at the model's middle. */
function strongestOf({ model: { nodes }, vertices }: ModelView): { node: number; light: Light; lux: number }[] {
  const { center, radius } = vertices.rest.sphere;
  const lights = shiningNodesOf(nodes).flatMap((node) => {
    const { light, frame } = nodes[node];
    if (!light) return [];
    const [x, y, z] = frame.slice(9);
    const distance = light.type === 'directional' ? 1 : Math.max(center.distanceTo({ x, y, z }), radius / 2);
    return { node, light, lux: (light.intensity * Math.max(...light.colour)) / distance ** 2 };
  });
  return lights.sort((a, b) => b.lux - a.lux).slice(0, MOST_LIT);
}

/** As GLTFLoader does, but for the scale: at a tenth of the distance, a hundredth of the candela gives the same light. */
function setLamp({ light, lamp }: Shining, { position, forward }: NodePlace, scale: number, gain: number): void {
  const [inner, outer] = light.cone ?? [0, Math.PI / 4];
  lamp.position.copy(position);
  lamp.color.fromArray(light.colour);
  lamp.intensity = gain * light.intensity * (lamp instanceof DirectionalLight ? 1 : scale ** 2);
  if ('target' in lamp) lamp.target.position.copy(position).add(forward);
  if ('distance' in lamp) lamp.distance = scale * (light.range ?? 0);
  if (lamp instanceof SpotLight) Object.assign(lamp, { angle: outer, penumbra: 1 - inner / outer });
}

function rowOf({ lamp }: Shining): number[] {
  const { position, color, intensity } = lamp;
  const backwards = 'target' in lamp ? position.clone().sub(lamp.target.position) : [0, 0, 0];
  const cone = lamp instanceof SpotLight ? [lamp.angle * (1 - lamp.penumbra), lamp.angle].map(Math.cos) : [-1, -2];
  // three.js divides by pi, and the ship shader does not.
  const colour = color.clone().multiplyScalar(intensity / Math.PI);
  return [...position, 'distance' in lamp ? lamp.distance : -1, ...colour, cone[0], ...backwards, cone[1]];
}
