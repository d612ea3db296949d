// Bakes one cell: near facets for every texel, far ones for the probes, and the two put together.

import { addBent, writeBent } from './bent';
import { findFarOpenings, isAnyTexelCutOff } from './borrowing';
import { alignment, areSkiesTrimmed, enterFrame, measureShape, radius } from './cell-shape';
import { memberAt, splitCell, texelCount } from './cells';
import { cellSide, maxDistance, nearBudget, nearReach, roundCount } from './job';
import { bakes, Kind } from './kinds';
import { writeShade } from './map';
import { perLane } from './memory';
import { clearNear, gatherNear, MAX_NEAR_FACETS } from './near';
import { hideBehindNear } from './near-sides';
import { opennessOf } from './openness';
import { chooseProbes, isAllProbes } from './probes';
import { dropUnknownDirections, trimSkies } from './sky';
import { placeInMap } from './tile';

/** The curved set of directions serves normals whose cosine to the cell's is at least this. */
const LEAST_ALIGNMENT: f32 = 0.8;

const sums = perLane(cellSide * cellSide, 4);

/** Returns false if the cell has to be split: it has too many near facets, or its probes cannot speak for it. */
function addRound(round: i32): bool {
  enterFrame(round);
  const reach: f32 = isAllProbes() ? 0 : min(radius * nearReach, maxDistance);
  // Later rounds turn the frame, which may change the count a little.
  const limit = round === 0 ? i32(nearBudget / sqrt(f32(texelCount))) : MAX_NEAR_FACETS;
  if (isAllProbes()) clearNear();
  else if (!gatherNear(limit)) return false;
  if (round === 0) chooseProbes();
  if (areSkiesTrimmed) trimSkies();

  hideBehindNear();
  if (areSkiesTrimmed) dropUnknownDirections();
  findFarOpenings(reach < maxDistance);
  if (!isAllProbes() && isAnyTexelCutOff()) return false;
  for (let index = 0; index < texelCount; index++) {
    store<f32>(sums + index * 4, (round === 0 ? 0 : load<f32>(sums + index * 4)) + opennessOf(index));
  }
  if (bakes(Kind.Bent)) addBent(round);
  return true;
}

function addPasses(): bool {
  for (let round = 0; round < roundCount; round++) if (!addRound(round)) return false;
  return true;
}

/** Bakes the cell in hand, or splits it and returns false if it is too curved or too crowded. */
export function shadeCell(): bool {
  measureShape();
  if (alignment < LEAST_ALIGNMENT || !addPasses()) {
    splitCell();
    return false;
  }
  for (let index = 0; index < texelCount; index++) {
    writeShade(placeInMap(memberAt(index)), load<f32>(sums + index * 4) / f32(roundCount));
  }
  if (bakes(Kind.Bent)) writeBent();
  return true;
}
