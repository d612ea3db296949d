// A model as three.js draws it with its own loader and materials, framed as Drydock frames it.
import {
  AmbientLight,
  Box3,
  DirectionalLight,
  MathUtils,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/examples/jsm/controls/OrbitControls.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { FRAMED_DISTANCE, HALF_VIEW } from '../../renderer/viewport/camera-rig.ts';

const renderer = new WebGLRenderer({ antialias: location.hash === '#smooth' });
renderer.setSize(innerWidth, innerHeight);
const { scene: model } = await new GLTFLoader().loadAsync('model.glb');
const scene = new Scene().add(model, new AmbientLight(), new DirectionalLight());

const { center, radius } = new Box3().setFromObject(model).getBoundingSphere(new Sphere());
const aspect = innerWidth / innerHeight;
const camera = new PerspectiveCamera(
  MathUtils.radToDeg(2 * Math.atan(HALF_VIEW / Math.min(1, aspect))),
  aspect,
  radius / 10,
  10 * radius,
);
camera.position.copy(center).add(new Vector3(1, 1, 1).setLength(FRAMED_DISTANCE * radius));
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.copy(center);
controls.update();
controls.addEventListener('change', () => requestAnimationFrame(() => renderer.render(scene, camera)));

renderer.render(scene, camera);
document.body.style.margin = '0';
document.body.append(renderer.domElement);
