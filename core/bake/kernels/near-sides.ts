// Has the texels of a cell look at the near facets, and at as few of their sides as will do.
//
// From outside a solid, its fronts hide all that its backs do. So the backs are first shown to four witnesses, at the
// corners of the cell, and to the other texels only if they hide something more: as an open sheet does, or a solid with
// a corner of the cell inside it.

import { radius, texelViewers } from './cell-shape';
import { cornerOfCell, texelCount } from './cells';
import { hideBehind, hideBehindSide } from './hide';
import { cutoutCount, minDistance } from './job';
import { copyMask, countCommon } from './mask';
import { occluderAt, occluderCount } from './near';
import { zOf } from './simd';
import { reserveViewers, Viewers } from './viewers';

const WITNESS_COUNT: i32 = 4;
/** Rounding leaves pinholes among the fronts. The backs may close this many, for all the witnesses together. */
const PINHOLES: i32 = 2;
/** A facet that touches the cell, and leans more than this cosine allows, may pass between the witnesses. */
const WALL_COSINE: f32 = 0.95;
/** Looking for texels that are shut in costs about a third of a facet. */
const FACETS_PER_REVIEW: i32 = 8;

const witnesses = reserveViewers(WITNESS_COUNT);

function canWitnessesSpeak(): bool {
  if (texelCount <= 2 * WITNESS_COUNT || minDistance > 0) return false;
  for (let index = 0; index < occluderCount; index++) {
    const occluder = occluderAt(index);
    const touches = occluder.isStraddled && occluder.distance <= radius * 0.05;
    if (occluder.isMasked || (touches && abs(zOf(occluder.plane)) < WALL_COSINE)) return false;
  }
  return true;
}

function showBothSides(): void {
  // The facets that touch the cell come first, as they may shut texels in. Masked ones cost the most, and come last.
  for (let round = 0; round < (cutoutCount > 0 ? 3 : 2); round++) {
    for (let index = 0, served = 0; index < occluderCount; index++) {
      const occluder = occluderAt(index);
      if ((occluder.isMasked ? 2 : i32(occluder.distance > radius * 0.25)) !== round) continue;
      if (served++ % FACETS_PER_REVIEW === 0) texelViewers.review();
      hideBehind(occluder, texelViewers);
    }
  }
}

function showOneSide(viewers: Viewers, isFront: bool): void {
  viewers.review();
  for (let index = 0; index < occluderCount; index++) {
    if (occluderAt(index).shows(isFront)) hideBehindSide(occluderAt(index), viewers, isFront);
  }
}

function countOpenToWitnesses(): i32 {
  let count = 0;
  for (let at = 0; at < WITNESS_COUNT; at++) count += countCommon(witnesses.openings(at), witnesses.openings(at));
  return count;
}

function doBacksHideMore(): bool {
  witnesses.count = WITNESS_COUNT;
  witnesses.hasHorizons = texelViewers.hasHorizons;
  for (let corner = 0; corner < WITNESS_COUNT; corner++) {
    const index = cornerOfCell(corner);
    witnesses.setPosition(corner, texelViewers.position(index));
    witnesses.setHorizon(corner, texelViewers.horizon(index));
    copyMask(witnesses.openings(corner), texelViewers.openings(index));
  }
  const before = countOpenToWitnesses();
  showOneSide(witnesses, false);
  return before - countOpenToWitnesses() > PINHOLES;
}

/** Closes the directions of `texelViewers` in which a near facet lies. */
export function hideBehindNear(): void {
  if (occluderCount > 0 && canWitnessesSpeak()) {
    showOneSide(texelViewers, true);
    if (doBacksHideMore()) showOneSide(texelViewers, false);
  } else showBothSides();
  texelViewers.review();
}
