import type { DeclaredUniform } from '../../shaders/program.ts';
import { LIGHT_RANGE } from '../bind-by-name.ts';
import { FRAME_SECONDS, sceneLane, TIME, type Formula, type SceneValue, type Source } from '../effect.ts';
import { noteOf, type Globals } from './globals.ts';

const TICKS_A_SECOND = 16;
const CYCLE_SECONDS = 120;

const xyz = (scene: SceneValue): Formula[] => [0, 1, 2].map((lane) => sceneLane(scene, lane));
const lanes = (...formulas: Formula[]): Source => ({ lanes: formulas });

/** By variable name in 3D GameStudio and tModLoader, and by upper-case semantic in SAS and RenderMonkey. */
export const ENGINE_VALUES = new Map(
  Object.entries<Source>({
    vecTime: lanes(TICKS_A_SECOND * FRAME_SECONDS, 0, 0, ['*', TICKS_A_SECOND, TIME]),
    vecSunDir: lanes(...xyz('lightDirection'), 0),
    vecSunPos: { scene: 'lightPosition' },
    vecSunColor: { scene: 'lightColour' },
    vecViewPos: { scene: 'cameraPosition' },
    vecViewDir: { scene: 'cameraDirection' },
    vecViewPort: { scene: 'viewportSize' },
    vecLightPos: lanes(...xyz('lightPosition'), ['*', LIGHT_RANGE, sceneLane('radius')]),
    vecLightColor: { scene: 'lightColour' },
    vecLightDir: lanes(...xyz('lightDirection'), 0),
    iLights: [1],
    iWeights: [0],
    vecFog: [1e6, 2e6, 1e-6, 0],
    vecFogColor: [0.5, 0.5, 0.5, 0],
    vecAmbient: { scene: 'ambientColour' },
    vecDiffuse: [0.8, 0.8, 0.8, 1],
    vecSpecular: { scene: 'specularColour' },
    vecEmissive: [0, 0, 0, 0],
    vecLight: [1, 1, 1, 1],
    vecColor: [1, 1, 1, 1],
    fPower: [10],
    fAlpha: [1],
    fAlbedo: [0.5],
    fAmbient: [0],
    uTargetPosition: lanes(...[0, 1].map((lane): Formula => ['/', sceneLane('viewportSize', lane), 2])),
    VIEWPOSITION: { scene: 'cameraPosition' },
    VIEWPORTPIXELSIZE: { scene: 'viewportSize' },
    VIEWPORTDIMENSIONS: { scene: 'viewportSize' },
    VIEWPORTWIDTH: lanes(sceneLane('viewportSize')),
    VIEWPORTHEIGHT: lanes(sceneLane('viewportSize', 1)),
    VIEWPORTWIDTHINVERSE: lanes(sceneLane('viewportSize', 2)),
    VIEWPORTHEIGHTINVERSE: lanes(sceneLane('viewportSize', 3)),
    INVERSEVIEWPORTDIMENSIONS: lanes(sceneLane('viewportSize', 2), sceneLane('viewportSize', 3)),
    VIEWDIRECTION: { scene: 'cameraDirection' },
    VIEWUP: { scene: 'cameraUp' },
    VIEWSIDE: { scene: 'cameraRight' },
    NEARCLIPPLANE: { scene: 'nearClip' },
    FARCLIPPLANE: { scene: 'farClip' },
    SINTIME0_X: lanes(['sin', TIME]),
    COSTIME0_X: lanes(['cos', TIME]),
    ELAPSEDTIME: [FRAME_SECONDS],
    TIME0_X: lanes(['fmod', TIME, CYCLE_SECONDS]),
  }),
);

const PIXEL_SIZE =
  /(pixel|texel)(size|offset)$|inv(erse)?(viewport|screen|resolution)|(viewport|screen)\w*inv(erse)?$/i;

/** What a game would work out for a variable with no value of its own: sizes of pixels, kernels and bones. */
export function gameValue(uniform: DeclaredUniform, globals: Globals): Source | undefined {
  const { sourceName: name, semantic = '', rows, columns, count, initial } = uniform;
  const inTexels = (pixels: number[]): Source => ({
    lanes: pixels.map((number, lane) => ['*', number, sceneLane('viewportSize', 2 + (lane % 2))]),
  });
  const kernel = noteOf(globals.variables.get(name), 'convertpixelstotexels');
  if (kernel) return inTexels(globals.initialOf(globals.variables.get(kernel)) ?? []);
  if (initial || rows > 1) return undefined;
  if (count === undefined) {
    if (columns < 2) return undefined;
    if (/half_?(pixel|texel)/i.test(name)) return inTexels([0.5, 0.5]);
    if (PIXEL_SIZE.test(name) || PIXEL_SIZE.test(semantic)) return inTexels([1, 1]);
    return /^viewport$|(texture|source|target|image)size\d?$/i.test(name) ? { scene: 'viewportSize' } : undefined;
  }
  if (columns !== 4 || !/matri|bones/i.test(name) || /weights$/i.test(name)) return undefined;
  // Three rows for each bone.
  return Array.from({ length: 4 * count }, (_, index) => Number((index % 12) % 5 === 0));
}
