// Takes the directions that point into a texel's own face out of its sky.
//
// On a smooth mesh the hemisphere about the normal dips below the face. Left in, that wedge would shade a convex shape.

import { halfSpaceOf, nearOpeningsOf, setSky, skyOf, texelViewers } from './cell-shape';
import { texelCount } from './cells';
import { cellSide } from './job';
import { clearMask, copyMask, intersect, MASK_BYTES, unite } from './mask';
import { perLane } from './memory';
import { PROBE_COUNT, probeAt } from './probes';

const trimmedSkies = perLane(cellSide * cellSide, MASK_BYTES);
const aboveAnyProbe = perLane(1, MASK_BYTES);

/** The mask of the directions above the face of a texel, in a cell whose skies are trimmed. */
export function aboveFaceOf(index: i32): usize {
  return halfSpaceOf(texelViewers.horizon(index));
}

/** What is below the faces of all the probes goes too, since none of them can say what lies that way. */
export function trimSkies(): void {
  clearMask(aboveAnyProbe);
  for (let probe = 0; probe < PROBE_COUNT; probe++) unite(aboveAnyProbe, aboveAnyProbe, aboveFaceOf(probeAt(probe)));
  for (let index = 0; index < texelCount; index++) {
    const sky = trimmedSkies + index * MASK_BYTES;
    inline.always(intersect(sky, skyOf(index), aboveFaceOf(index)));
    inline.always(intersect(sky, sky, aboveAnyProbe));
    inline.always(copyMask(nearOpeningsOf(index), sky));
    setSky(index, sky);
  }
}
