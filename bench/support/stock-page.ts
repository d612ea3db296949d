// A model as three.js draws it with its own loader and materials, framed and lit as Drydock does it.
import {
  Box3,
  DirectionalLight,
  LinearToneMapping,
  MathUtils,
  Matrix4,
  Mesh,
  PerspectiveCamera,
  Scene,
  Sphere,
  WebGLRenderer,
  type BufferGeometry,
} from 'three';
import { OrbitControls } from 'three/examples/jsm/controls/OrbitControls.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { HALF_VIEW } from '../../renderer/viewport/camera-rig.ts';
import { eyeFor } from '../../renderer/viewport/outline.ts';
import { createStudio } from '../../renderer/viewport/studio.ts';
import { cloudOf, type PlacedCloud } from '../../runtime/reach.ts';

const renderer = new WebGLRenderer({ antialias: location.hash === '#smooth' });
renderer.setSize(innerWidth, innerHeight);
renderer.toneMapping = LinearToneMapping;
const { scene: model } = await new GLTFLoader().loadAsync('model.glb');
const scene = new Scene().add(model, new DirectionalLight());
scene.environment = createStudio([0.25, 0.25, 0.25]);

const { center, radius } = new Box3().setFromObject(model).getBoundingSphere(new Sphere());
const aspect = innerWidth / innerHeight;
const camera = new PerspectiveCamera(
  MathUtils.radToDeg(2 * Math.atan(HALF_VIEW / Math.min(1, aspect))),
  aspect,
  radius / 10,
  10 * radius,
);
const clouds: PlacedCloud[] = [];
model.traverse((object) => {
  const positions = object instanceof Mesh && (object.geometry as BufferGeometry).attributes.position.clone();
  if (positions) clouds.push({ cloud: cloudOf(positions.array as Float32Array), matrix: object.matrixWorld });
});
camera.position.set(1, 1, 1);
camera.lookAt(0, 0, 0);
const slope = HALF_VIEW / Math.min(1, aspect);
const eye = eyeFor(
  [{ clouds, matrix: new Matrix4() }],
  new Sphere(center, radius),
  [camera.quaternion],
  [aspect * slope, slope],
);
camera.position.copy(eye.applyQuaternion(camera.quaternion).add(center));
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.copy(center);
controls.update();
controls.addEventListener('change', () => requestAnimationFrame(() => renderer.render(scene, camera)));

renderer.render(scene, camera);
document.body.style.margin = '0';
document.body.append(renderer.domElement);
