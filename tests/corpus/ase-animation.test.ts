import { join } from 'pathe';
import { expect, test } from 'vitest';
import { MeshPoser } from '../../core/animation/pose-mesh.ts';
import { boundsOf, diagonalOf } from '../../core/model/bounds.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { openModel } from '../../pipeline/open/open-model.ts';
import { CORPUS } from './shared.ts';

test.each(['anim2.ASE', 'CameraRollAnimWithChildObject.ase', 'MotionCaptureROM.ase'])(
  '%s starts where its vertices are, and then moves',
  async (name) => {
    const { model } = await openModel(
      { origin: 'disk', path: join(CORPUS, 'models/assimp/ASE', name), choices: [] },
      new DiskFiles(),
    );
    const { positions } = model.mesh;
    const farthestAt = (time: number) =>
      new MeshPoser(model)
        .pose(model.clips![0], time)
        .positions.reduce((most, value, at) => Math.max(most, Math.abs(value - positions[at])), 0) /
      diagonalOf(boundsOf(positions));
    expect(farthestAt(0)).toBeLessThan(0.001);
    expect(farthestAt(3)).toBeGreaterThan(0.01);
  },
);
