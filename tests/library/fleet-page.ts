/** A module that draws rows of squares in a plain three.js page, with shadows on, and reads back their colours. */
export const FLEET = `
  import * as THREE from 'three';
  import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
  import * as SkeletonUtils from 'three/addons/utils/SkeletonUtils.js';
  import { BinLoader, liveriesOf, liveryPlugin, prepareLiveries, setLivery } from 'drydock/three';

  const renderer = new THREE.WebGLRenderer();
  renderer.shadowMap.enabled = true;

  const LOADERS = {
    BinLoader: (url) => new BinLoader().loadAsync(url),
    liveryPlugin: (url) => new GLTFLoader().register(liveryPlugin).loadAsync(url),
    prepareLiveries: async (url) => prepareLiveries(await new GLTFLoader().loadAsync(url)),
  };
  const meshOf = (model) => model.getObjectByProperty('isMesh', true);

  /** As a game might: it calls the hook that it replaces. This one shows the colour without light. */
  function showAlbedo(material, channels = 'rgb') {
    const before = material.onBeforeCompile;
    material.customProgramCacheKey = () => channels;
    material.onBeforeCompile = (shader, renderer) => {
      before.call(material, shader, renderer);
      const code = 'gl_FragColor = vec4(diffuseColor.' + channels + ', 1.0);';
      shader.fragmentShader = shader.fragmentShader.replace('#include <opaque_fragment>', code);
    };
  }

  function draw(scene, count) {
    renderer.setSize(8 * count, 8);
    renderer.render(scene, new THREE.OrthographicCamera(-2, 4 * count - 2, 0.1, -0.1, -1, 1));
    const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
    return Array.from({ length: count }, (_, at) => {
      gl.readPixels(8 * at + 4, 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel.subarray(0, 3)];
    });
  }

  function costOf(scene) {
    const materials = new Set();
    scene.traverse(({ material }) => material && materials.add(material));
    const { programs, memory, render } = renderer.info;
    return { programs: programs.length, textures: memory.textures, materials: materials.size, calls: render.calls };
  }

  export async function paintFleet(loader, url) {
    const { scene: ship } = await LOADERS[loader](url);
    const { geometry, material } = Object.assign(meshOf(ship), { castShadow: true, receiveShadow: true });
    showAlbedo(material);
    const ships = [ship, ship.clone(), SkeletonUtils.clone(ship), ship.clone()];
    const [swarm, flock] = [3, 1].map((count) => new THREE.InstancedMesh(geometry, material, count));
    for (let at = 0; at < 3; at++) swarm.setMatrixAt(at, new THREE.Matrix4().makeTranslation(4 * at, 0, 0));
    flock.setMatrixAt(0, new THREE.Matrix4());
    const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
    const scene = new THREE.Scene().add(sun, ...ships, swarm, flock);
    [...ships, flock, swarm].forEach((each, at) => (each.position.x = 4 * at));

    const [first, before] = [draw(scene, 8), costOf(scene)];
    for (let frame = 0; frame < 5; frame++) {
      for (const each of ships.slice(0, 3)) setLivery(each, { primary: [frame, each.id, 0] });
      setLivery(swarm, { primary: [frame, 0, 0] }, 1);
      draw(scene, 8);
    }
    setLivery(ship, 'Blue');
    setLivery(ships[1], { primary: new THREE.Color('lime') });
    setLivery(ships[2], { primary: [255, 128, 0] });
    setLivery(ships[2], { dirt: 0 });
    setLivery(swarm, 'Blue', 0);
    setLivery(swarm, { primary: 0xff00ff }, 1);
    const [painted, after] = [draw(scene, 8), costOf(scene)];

    // A clone starts as its source is, and then goes its own way. So does a clone of a material.
    const late = [ship.clone(), ship.clone()];
    late.forEach((each, at) => scene.add(each.translateX(4 * (8 + at))));
    showAlbedo((meshOf(late[1]).material = material.clone()), 'bgr');
    setLivery(ship, { primary: 'white' });
    setLivery(swarm, { primary: 'yellow' });
    const names = liveriesOf(ship).map(({ name }) => name);
    return { type: material.type, names, first, painted, later: draw(scene, 10), before, after };
  }`;

export interface Fleet {
  type: string;
  names: string[];
  first: number[][];
  painted: number[][];
  later: number[][];
  before: object;
  after: object;
}
