import { BAKE_KIND_NAMES } from './bake-settings.ts';
import { choiceKind, COLOUR, LIVERIES, NAME, numberKind, ORBIT, PATH, SWITCH } from './kinds.ts';
import { setting } from './setting.ts';

/** The views with a number key, and those for finding what is wrong. */
export const MAIN_VIEWS = ['final', 'optimized', 'diffuse', 'misc', 'ambient', 'normals', 'texcoords'] as const;
export const INSPECTING_VIEWS = [
  'wireframe',
  'layout',
  'checker',
  'backfaces',
  'colors',
  'roughness',
  'metalness',
] as const;
export const VIEWS = [...MAIN_VIEWS, ...INSPECTING_VIEWS] as const;
/** Those that show one UV set. */
export const UV_VIEWS: readonly string[] = ['texcoords', 'layout', 'checker'];
export const TONE_MAPPINGS = ['off', 'neutral', 'aces', 'agx'] as const;
export const CAMERAS = ['front', 'back', 'left', 'right', 'top', 'bottom', 'iso'] as const;
export const BUILT_IN_SKYBOXES = ['grey', 'space'];
/** In stops: from a watt to the sun, or a centimetre to a kilometre. */
export const MOST_GAIN = 40;

/** How the user is looking. These stay as they are when another model opens, and are not saved with it. */
export const VIEW_SETTINGS = {
  view: setting('View', choiceKind(VIEWS), 'final', 'the lit picture, or one channel of it'),
  camera: setting('Camera', choiceKind(CAMERAS), 'iso', 'where the camera starts; front looks along -Z'),
  ortho: setting('Orthographic', SWITCH, false, 'draw without perspective'),
  uvSet: setting('UV set', numberKind(0, 30, true), 0, 'the set that the texcoords, layout and checker views show'),
  markJunctions: setting('T-junctions', SWITCH, false, 'mark each vertex that lies on the edge of another triangle'),
  level: setting('Level', numberKind(0, 30, true), 0, 'the level of detail that the optimized view shows'),
  clip: setting('Clip', NAME, '0', 'the animation to show: its name, its number from 0, or none'),
  time: setting('Time', numberKind(0, 1e6), 0, 'seconds into the animation or the effect'),
};

/** Like the view settings, but with no flag of their own. */
export const WINDOW_SETTINGS = {
  cameraSpeed: setting('Camera speed', numberKind(0.1, 10), 1, 'how fast the keys fly and the wheel zooms'),
  startsAtOrbit: setting('Start at the orbit', SWITCH, true, 'start where the recipe says, unless it has no orbit'),
  grid: setting('Grid', SWITCH, true, 'show a floor grid under the model'),
  showsHigh: setting('High model', SWITCH, false, 'draw the high model in the place of the low one'),
  showsEdges: setting('Edges', SWITCH, false, 'in the optimized view, draw the wireframe over the model'),
  showsSource: setting('Source', SWITCH, false, 'in the optimized view, draw the source in the place of its export'),
  bakedMap: setting('Baked map', choiceKind(['none', ...BAKE_KIND_NAMES]), 'none', 'show one map of the bake, unlit'),
  bakedSheet: setting('Maps of', numberKind(0, 1e6, true), 0, 'the material or tile whose maps are shown flat'),
  marksMisses: setting('Mark misses', SWITCH, true, 'paint the texels red that found no high model'),
  object: setting('Object', numberKind(0, 1000, true), 0, 'the object whose effect and place are being set'),
};

/** What a livery holds beside its name. */
export const LIVERY_SETTINGS = {
  primary: setting('Primary', COLOUR, [200, 60, 40], 'team colour where the misc map is red'),
  secondary: setting('Secondary', COLOUR, [40, 110, 190], 'team colour where the misc map is green'),
  dirt: setting('Dirt', numberKind(0, 1), 0.35, 'how much of the dirt in the blue of the misc map shows'),
  dirtColor: setting('Dirt colour', COLOUR, [70, 58, 44], 'colour of the dirt'),
};

/** How the model looks. These are saved with it. */
export const LOOK_SETTINGS = {
  variant: setting('Variant', NAME, 'none', "one of a glTF's material variants, to show and to put in a .bin"),
  ...LIVERY_SETTINGS,
  alphaMask: setting('Alpha mask', SWITCH, true, 'cut holes where diffuse alpha or the opacity map is under half'),
  lightDirection: setting('Direction', numberKind(-360, 360), 25, 'degrees: 0 shines from +Z, 90 from +X'),
  lightAltitude: setting('Altitude', numberKind(-90, 90), 50, 'degrees: -90 shines from below, 90 from above'),
  lightColor: setting('Light', COLOUR, [255, 250, 240], 'colour of the light'),
  ambientColor: setting('Ambient', COLOUR, [134, 140, 154], 'colour of the light that comes from all round'),
  specularColor: setting('Specular', COLOUR, [160, 160, 160], 'colour of highlights'),
  specularPower: setting('Specular power', numberKind(0, 4096), 40, 'higher gives smaller highlights'),
  fileLights: setting('Own lights', SWITCH, false, "light the model with the file's own lights, in place of the sun"),
  fileLightGain: setting(
    'Light gain',
    numberKind(-MOST_GAIN, MOST_GAIN),
    0,
    "in stops: each doubles the file's lights",
  ),
  shadows: setting('Shadows', SWITCH, false, 'let the sun cast shadows'),
  groundShadow: {
    ...setting('Ground', SWITCH, false, 'put a floor under the model, which shows only its soft shadow'),
    flag: 'ground',
  },
  skybox: setting('Skybox', PATH, 'grey', 'grey, space, a panorama, a DDS cube map, or a face of a set named _0 to _5'),
  skyRotation: setting('Sky rotation', numberKind(-360, 360), 0, 'degrees: 90 turns the sky at +Z round to +X'),
  exposure: setting('Exposure', numberKind(-20, 20), 0, 'in stops: each doubles the light'),
  toneMapping: setting('Tone mapping', choiceKind(TONE_MAPPINGS), 'off', 'how light above white is shown'),
  anisotropicFiltering: setting(
    'Filtering',
    numberKind(1, 16, true),
    1,
    "anisotropic filtering, which keeps maps sharp at a slant: your game's level, from 1 to 16",
  ),
  flipGreen: setting('Flip green', SWITCH, false, "read normal maps with green down, as Direct3D's tools write them"),
};

/** What is saved of the camera with the model. */
export const SHOT_SETTINGS = {
  orbit: setting('Orbit', ORBIT, 'none', 'where the camera starts, in degrees: 0,0 is front, and 90,0 looks from +X'),
  fileCamera: setting('Look through', NAME, 'none', "one of the file's own cameras: its name, or its number from 0"),
};

/** Saved with the model, but with no flag of their own. */
export const SAVED_WINDOW_SETTINGS = {
  bakeOnSave: setting(
    'Bake on save',
    SWITCH,
    true,
    'bake again whenever a file of the bake or one of its settings changes',
  ),
  exportOnSave: setting('Export on save', SWITCH, false, 'export again whenever one of its files is saved'),
  liveries: setting('Liveries', LIVERIES, [], 'named paint jobs'),
};

export type CameraName = (typeof CAMERAS)[number];
