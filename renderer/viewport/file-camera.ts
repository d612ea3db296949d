import { MathUtils, OrthographicCamera, PerspectiveCamera, Vector3, type Camera } from 'three';
import type { Camera as Lens } from '../../core/model/details.ts';
import { NONE } from '../../core/model/distinct-names.ts';
import { findCameraNode } from '../../core/model/file-cameras.ts';
import { CLIP_ROOM, type CameraRig, type Tile } from './camera-rig.ts';
import type { NodePlace, NodePlaces } from './node-places.ts';

/** In radii of the scene. A nearer clip plane would leave too little depth for the rest. */
const NEAREST = 1e-4;

/** Looks through a camera of the model's file. It takes the rig along, so whatever moves that leaves from there. */
export class FileCamera {
  private readonly perspective = new PerspectiveCamera();
  private readonly orthographic = new OrthographicCamera();
  private choice = NONE;
  /** The eye and the target that the rig was last given. */
  private heldAt: Vector3[] = [];

  constructor(private readonly rig: CameraRig) {}

  /** With `none`, a view that still was a camera's is framed. */
  enter(choice: string, places: NodePlaces | undefined): void {
    if (choice === NONE && this.choice !== NONE && this.isHeld) this.rig.frame(false);
    this.choice = choice;
    const node = places && findCameraNode(places.model.nodes, choice);
    if (places && node !== undefined) this.hold(places.of(node));
    else this.heldAt = this.rig.heading;
  }

  /** For the next frame. It is the rig's own once that has been moved. */
  camera(places: NodePlaces | undefined, tile?: Tile): Camera {
    const free = this.rig.camera(tile);
    if (this.choice !== NONE && !this.isHeld) this.choice = NONE;
    if (this.choice === NONE || !places) return free;
    const node = findCameraNode(places.model.nodes, this.choice);
    const lens = node !== undefined && places.model.nodes[node].camera;
    if (!lens) return free;

    const place = places.of(node);
    this.hold(place);
    const camera = this.fitted(lens, places.scale);
    camera.position.copy(place.position);
    camera.up.copy(place.up);
    camera.lookAt(place.position.clone().add(place.forward));
    camera.updateMatrixWorld();
    Object.assign(camera, this.clipPlanesOf(lens, place, places.scale));
    const { aspect } = this.rig;
    camera.setViewOffset(...(tile ?? [aspect, 1, 0, 0, aspect, 1]));
    if (camera === this.perspective) this.rig.skyUnproject.copy(camera.projectionMatrixInverse);
    return camera;
  }

  private get isHeld(): boolean {
    const slack = 1e-6 * (1 + this.rig.controls.distance);
    return this.rig.heading.every((point, at) => point.distanceTo(this.heldAt.at(at) ?? point) < slack);
  }

  /** The target is as deep as the model's middle, so that orbiting from here turns about that. */
  private hold({ position, forward }: NodePlace): void {
    const { controls, subject } = this.rig;
    const depth = Math.max(forward.dot(subject.center.clone().sub(position)), subject.radius / 4);
    const target = position.clone().addScaledVector(forward, depth);
    void controls.setLookAt(...position.toArray(), ...target.toArray(), false);
    controls.update(0);
    this.heldAt = this.rig.heading;
  }

  /** As glTF says, a picture of another shape crops nothing and stretches nothing: it shows more. */
  private fitted(lens: Lens, scale: number): PerspectiveCamera | OrthographicCamera {
    const { aspect } = this.rig;
    if (lens.type === 'perspective') {
      const slope = Math.tan(lens.verticalAngle / 2) * Math.max(1, (lens.aspect ?? aspect) / aspect);
      return Object.assign(this.perspective, { fov: 2 * MathUtils.radToDeg(Math.atan(slope)) });
    }
    const top = scale * Math.max(lens.halfHeight, lens.halfWidth / aspect);
    return Object.assign(this.orthographic, { top, bottom: -top, right: aspect * top, left: -aspect * top });
  }

  /** The file's, drawn in around the scene. */
  private clipPlanesOf(lens: Lens, { position, forward }: NodePlace, scale: number): { near: number; far: number } {
    const scene = this.rig.subject.clone().union(this.rig.contents);
    const [depth, room] = [forward.dot(scene.center.clone().sub(position)), CLIP_ROOM * scene.radius];
    const least =
      lens.type === 'perspective' ? Math.max(scene.distanceToPoint(position) / 20, NEAREST * scene.radius) : 0;
    const near = Math.max(scale * lens.near, depth - room, least);
    return { near, far: Math.max(Math.min(scale * (lens.far ?? Infinity), depth + room), 1.001 * near, NEAREST) };
  }
}
