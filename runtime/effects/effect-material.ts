import * as THREE from 'three';
import { parametersOf } from '../../core/effects/dependencies.ts';
import { valueAt } from '../../core/effects/drivers.ts';
import type { Effect, Pass, SceneValue } from '../../core/effects/effect.ts';
import type { Driver } from '../../core/effects/tuning.ts';
import { evaluate, listFor, type Surroundings } from '../../core/effects/values.ts';
import type { Uniform } from '../../core/shaders/program.ts';
import { ATTRIBUTE_DEFAULTS } from '../constant-attributes.ts';
import { maskChannels, stateOf } from './render-state.ts';

// This file and what it imports are also the runtime of every exported effect.

/** What a host gives an effect. It is read at every draw, so it can be changed at any time. */
export interface EffectInputs {
  /** Seconds. */
  time?: number;
  /** By parameter. */
  values?: Record<string, Driver>;
  textures?: Record<string, THREE.Texture | undefined>;
  /** Any of the scene's values, in place of the defaults. */
  scene?: Partial<Record<SceneValue, number[]>>;
  /** From the units that the effect is to see to the world's, where those differ. It may only move and scale evenly. */
  space?: THREE.Matrix4;
}

/** The material of one pass. It fills its own uniforms whenever it is drawn. */
export function createPassMaterial(effect: Effect, pass: Pass, inputsNow: () => EffectInputs): THREE.RawShaderMaterial {
  const { vertex, fragment, uniforms } = pass.program;
  // three.js writes the version line itself.
  const [vertexShader, fragmentShader] = [vertex, fragment].map(({ text }) => text.replace('#version 300 es', ''));
  const material = new THREE.RawShaderMaterial({
    vertexShader,
    fragmentShader,
    glslVersion: THREE.GLSL3,
    ...stateOf(pass),
  });
  // For a host's geometry. Drydock's own has every attribute.
  Object.assign(material.defaultAttributeValues, ATTRIBUTE_DEFAULTS);
  for (const { name } of uniforms) material.uniforms[name] = { value: null };
  const ownPart = { ...effect, parameters: parametersOf(pass, effect) };
  material.onBeforeRender = (renderer, _scene, camera, _geometry, object) => {
    const inputs = enlarged(inputsNow(), pass, object);
    const values = evaluate(ownPart, surroundingsOf(renderer, camera, object, inputs), inputs.values);
    for (const uniform of uniforms) {
      const numbers = values.get(uniform.parameter);
      material.uniforms[uniform.name] = numbers
        ? numberUniform(renderer, uniform, listFor(uniform, numbers))
        : { value: inputs.textures?.[uniform.parameter] ?? null };
    }
    material.uniformsNeedUpdate = true;
    const varied = variantOf(pass, values);
    if (pass.variants) material.setValues(stateOf(varied));
    maskChannels(renderer, varied);
  };
  return material;
}

/** The same picture, in a world whose distances are larger by the pass's scale. */
function enlarged(inputs: EffectInputs, { scale }: Pass, object: THREE.Object3D): EffectInputs {
  const driver = scale && inputs.values?.[scale];
  const [times = 0] = driver ? valueAt(driver, inputs.time ?? 0) : [];
  if (!(times > 0)) return inputs;
  const scene = { ...inputs.scene, radius: inputs.scene?.radius ?? Array<number>(4).fill(radiusOf(object)) };
  for (const name of ['radius', 'nearSide', 'farSide'] as const)
    if (scene[name]) scene[name] = scene[name].map((each) => times * each);
  if (scene.lightPosition)
    scene.lightPosition = scene.lightPosition.map((along, axis) => (axis < 3 ? times * along : along));
  const space = (inputs.space?.clone() ?? new THREE.Matrix4()).scale(new THREE.Vector3().setScalar(1 / times));
  return { ...inputs, scene, space };
}

function variantOf(pass: Pass, values: Map<string, number[]>): Pass {
  let { state } = pass;
  for (const { parameter, least = -Infinity, most = Infinity, state: other } of pass.variants ?? []) {
    const [value = 0] = values.get(parameter) ?? [];
    if (value >= least && value <= most) state = { ...state, ...other };
  }
  return { ...pass, state };
}

function numberUniform(renderer: THREE.WebGLRenderer, uniform: Uniform, list: number[]): THREE.IUniform {
  const { rows, columns, count } = uniform;
  if (rows > 1 && rows !== columns) return oblongMatrix(renderer.getContext() as WebGL2RenderingContext, uniform, list);
  return { value: list.length > 1 || count !== undefined ? list : list[0] };
}

/** three.js cannot upload these. It asks `needsUpdate` once the program is bound, which is the moment to do it here. */
function oblongMatrix(gl: WebGL2RenderingContext, uniform: Uniform, value: number[]): THREE.IUniform {
  const { name, rows, columns, listsRows } = uniform;
  const shape = (listsRows ? `${rows}x${columns}` : `${columns}x${rows}`) as
    '2x3' | '2x4' | '3x2' | '3x4' | '4x2' | '4x3';
  const upload = (): boolean => {
    const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
    if (program) gl[`uniformMatrix${shape}fv`](gl.getUniformLocation(program, name), false, value);
    return false;
  };
  return Object.defineProperty({ value }, 'needsUpdate', { get: upload });
}

export function surroundingsOf(
  renderer: THREE.WebGLRenderer,
  camera: THREE.Camera,
  object: THREE.Object3D,
  { time = 0, scene = {}, textures, space = new THREE.Matrix4() }: EffectInputs,
): Surroundings {
  const scale = space.getMaxScaleOnAxis();
  const world = space.clone().invert().multiply(object.matrixWorld);
  const view = new THREE.Matrix4()
    .makeScale(1 / scale, 1 / scale, 1 / scale)
    .multiply(camera.matrixWorldInverse)
    .multiply(space);
  const projection = camera.projectionMatrix.clone().multiply(new THREE.Matrix4().makeScale(scale, scale, scale));
  // Clip w is then the distance in the effect's own units.
  if (camera instanceof THREE.PerspectiveCamera) projection.multiplyScalar(1 / scale);

  const placed = view.clone().invert();
  const eye = new THREE.Vector3().setFromMatrixPosition(placed);
  const [radius] = scene.radius ?? [radiusOf(object)];
  const distance = eye.distanceTo(new THREE.Vector3().setFromMatrixPosition(world));
  const toLight = scene.toLight?.slice(0, 3) ?? [0.27, 0.77, 0.58];
  const { z: width, w: height } = renderer.getCurrentViewport(new THREE.Vector4());
  const { near = 0, far = 1, fov = 45 } = camera as Partial<THREE.PerspectiveCamera>;
  const all = (value: number): number[] => [value, value, value, value];
  return {
    sizeOf(name) {
      const texture = textures?.[name];
      const image = (texture instanceof THREE.CubeTexture ? texture.images[0] : texture) as THREE.Texture | undefined;
      return image && [image.width, image.height];
    },
    matrices: { world: world.elements, view: view.elements, projection: projection.elements },
    scene: {
      time: all(time),
      radius: all(radius),
      nearSide: all(distance - radius),
      farSide: all(distance + radius),
      cameraPosition: [...eye, 1],
      cameraDirection: [...new THREE.Vector3().setFromMatrixColumn(placed, 2).negate(), 0],
      cameraUp: [...new THREE.Vector3().setFromMatrixColumn(placed, 1), 0],
      cameraRight: [...new THREE.Vector3().setFromMatrixColumn(placed, 0), 0],
      nearClip: all(near / scale),
      farClip: all(far / scale),
      fieldOfView: all(THREE.MathUtils.degToRad(fov)),
      toLight: [...toLight, 0],
      lightDirection: [...toLight.map((along) => -along), 0],
      lightPosition: [...toLight.map((along) => 4 * radius * along), 1],
      lightColour: all(1),
      ambientColour: [0.5, 0.5, 0.5, 1],
      specularColour: all(1),
      diffuseColour: all(1),
      primaryColour: [0.8, 0.25, 0.15, 1],
      secondaryColour: [0.15, 0.45, 0.75, 1],
      viewportSize: [width, height, 1 / width, 1 / height],
      ...scene,
    },
  };
}

function radiusOf(object: THREE.Object3D): number {
  const { geometry } = object as Partial<THREE.Mesh>;
  if (!geometry?.boundingSphere) geometry?.computeBoundingSphere();
  return (geometry?.boundingSphere?.radius ?? 1) * object.matrixWorld.getMaxScaleOnAxis();
}
