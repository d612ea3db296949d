import { Color, MeshPhysicalMaterial, type MeshPhysicalMaterialParameters, type Texture } from 'three';
import type { Livery } from '../../core/model/livery.ts';
import { copyPaintable, drawPainted, USUAL_PAINT, type Paintable } from '../liveries/paintable.ts';
import { typedPaintOf, type Paint } from '../liveries/set-livery.ts';
import { fillPalette } from '../materials/livery.ts';
import { surround, type Shader } from '../materials/shader-edits.ts';
import { unpackMaps } from '../materials/unpacking.ts';

/** three.js's own material, under the scene's own lights, with team colours, dirt and packed maps. */
export class ShipMaterial extends MeshPhysicalMaterial implements Paintable {
  miscMap: Texture | null = null;
  miscIsCoverage = false;
  liveries: readonly Livery[] = [];
  readonly primary = new Color();
  readonly secondary = new Color();
  readonly dirtColor = new Color();
  dirt = 0;
  selfIllumination = 0;
  /** The AO map multiplies all light, as in Drydock's window. Or else it dims only the light from all round. */
  occludesAllLight = false;
  /** For packed maps, by property: GLSL that makes, of the stored `texel`, the one that three.js expects. */
  unpacking: Record<string, string> = {};

  constructor(parameters?: MeshPhysicalMaterialParameters) {
    super(parameters);
    this.setLivery(USUAL_PAINT);
    drawPainted(this, {
      unpacking: () => this.unpacking.miscMap,
      key: () => [this.occludesAllLight, this.unpacking],
      edit: (shader) => editShip(shader, this),
    });
  }

  /** For every object of this material, but for the colours that the function `setLivery` has given to one. */
  setLivery(paint: Paint): void {
    fillPalette(this, typedPaintOf(paint));
  }

  override copy(source: ShipMaterial): this {
    super.copy(source);
    copyPaintable(this, source);
    return Object.assign(this, { occludesAllLight: source.occludesAllLight, unpacking: { ...source.unpacking } });
  }
}

function editShip(shader: Shader, { occludesAllLight, map, unpacking }: ShipMaterial): void {
  if (occludesAllLight) surround(shader, 'fragmentShader', 'aomap_fragment', KEEP_LIGHT, OCCLUDE_ALL);
  // The opacity map is weighed against the diffuse one, which may have been taken away.
  if (!map) surround(shader, 'fragmentShader', 'alphamap_fragment', 'vec4 sampledDiffuseColor = vec4(1.0);');
  unpackMaps(shader, unpacking);
}

const KEEP_LIGHT = 'ReflectedLight open = reflectedLight;';
const OCCLUDE_ALL = `
#ifdef USE_AOMAP
reflectedLight = ReflectedLight(ambientOcclusion * open.directDiffuse, ambientOcclusion * open.directSpecular,
  ambientOcclusion * open.indirectDiffuse, ambientOcclusion * open.indirectSpecular);
#endif`;
