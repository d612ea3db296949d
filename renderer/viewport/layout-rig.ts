import type { Group } from 'three';
import { CameraRig } from './camera-rig.ts';
import type { Inspection } from './inspection.ts';

/** The flat camera of the UV layout. It starts afresh for another model or UV set, and stays where it is for a save. */
export class LayoutRig extends CameraRig {
  override isFlat = true;
  override isOrthographic = true;
  private laidOut?: string;

  /** What to draw with it. */
  layOut(inspection: Inspection, model: number | undefined, uvSet: number): Group {
    const subject = `${model} ${uvSet}`;
    if (this.laidOut === subject && inspection.isLaidOut) return inspection.layout;
    this.subject = this.contents = inspection.layOut(uvSet);
    if (this.laidOut !== subject) this.lookFrom('front', false);
    this.laidOut = subject;
    return inspection.layout;
  }
}
