// Takes the directions that point into a texel's own face out of its sky.
//
// On a smooth mesh the hemisphere about the normal dips below the face. Left in, that wedge would shade a convex shape.

import { halfSpaceOf, nearOpeningsOf, setSky, skyOf, texelViewers } from './cell-shape';
import { texelCount } from './cells';
import { cellSide } from './job';
import { copyMask, intersect, isEmpty, MASK_BYTES, subtract } from './mask';
import { perLane } from './memory';
import { PROBE_COUNT, probeAt } from './probes';

const trimmedSkies = perLane(cellSide * cellSide, MASK_BYTES);
const unknown = perLane(1, MASK_BYTES);
const dropped = perLane(1, MASK_BYTES);

/** The mask of the directions above the face of a texel, in a cell whose skies are trimmed. */
export function aboveFaceOf(index: i32): usize {
  return halfSpaceOf(texelViewers.horizon(index));
}

function trimmedSkyOf(index: i32): usize {
  return trimmedSkies + index * MASK_BYTES;
}

export function trimSkies(): void {
  for (let index = 0; index < texelCount; index++) {
    inline.always(intersect(trimmedSkyOf(index), skyOf(index), aboveFaceOf(index)));
    inline.always(copyMask(nearOpeningsOf(index), trimmedSkyOf(index)));
    setSky(index, trimmedSkyOf(index));
  }
}

/** No probe can say what lies below all their faces. Unless a near facet has closed it, that leaves the sky too. */
export function dropUnknownDirections(): void {
  copyMask(unknown, texelViewers.anyOpen());
  for (let probe = 0; probe < PROBE_COUNT; probe++) subtract(unknown, unknown, aboveFaceOf(probeAt(probe)));
  if (isEmpty(unknown)) return;
  for (let index = 0; index < texelCount; index++) {
    intersect(dropped, nearOpeningsOf(index), unknown);
    subtract(nearOpeningsOf(index), nearOpeningsOf(index), dropped);
    subtract(trimmedSkyOf(index), trimmedSkyOf(index), dropped);
  }
  subtract(texelViewers.anyOpen(), texelViewers.anyOpen(), unknown);
}
