import { TIME, type Formula, type SceneValue, type Source } from '../effect.ts';

const TICKS_A_SECOND = 16;
const FRAME_SECONDS = 1 / 60;
const CYCLE_SECONDS = 120;
/** In radii of the model. */
const LIGHT_RANGE = 50;

const read = (scene: SceneValue, lane = 0): Formula => ({ of: { scene }, lane });
const xyz = (scene: SceneValue): Formula[] => [0, 1, 2].map((lane) => read(scene, lane));
const lanes = (...formulas: Formula[]): Source => ({ lanes: formulas });

/** By variable name in 3D GameStudio, and by upper-case semantic in SAS and RenderMonkey. */
export const ENGINE_VALUES = new Map(
  Object.entries<Source>({
    vecTime: lanes(TICKS_A_SECOND * FRAME_SECONDS, 0, 0, ['*', TICKS_A_SECOND, TIME]),
    vecSunDir: lanes(...xyz('lightDirection'), 0),
    vecSunPos: { scene: 'lightPosition' },
    vecSunColor: { scene: 'lightColour' },
    vecViewPos: { scene: 'cameraPosition' },
    vecViewDir: { scene: 'cameraDirection' },
    vecViewPort: { scene: 'viewportSize' },
    vecLightPos: lanes(...xyz('lightPosition'), ['*', LIGHT_RANGE, read('radius')]),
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
    VIEWPOSITION: { scene: 'cameraPosition' },
    VIEWPORTPIXELSIZE: { scene: 'viewportSize' },
    VIEWPORTDIMENSIONS: { scene: 'viewportSize' },
    VIEWPORTWIDTH: lanes(read('viewportSize')),
    VIEWPORTHEIGHT: lanes(read('viewportSize', 1)),
    VIEWPORTWIDTHINVERSE: lanes(read('viewportSize', 2)),
    VIEWPORTHEIGHTINVERSE: lanes(read('viewportSize', 3)),
    INVERSEVIEWPORTDIMENSIONS: lanes(read('viewportSize', 2), read('viewportSize', 3)),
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
