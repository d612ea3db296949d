import { resetAse } from './ase-rows';
import { emptyColumns } from './columns';
import { resetObj } from './obj-rows';

export { readAseKeys } from './ase-keys';
export { finishAseMesh, readAseInteger, readAseRows } from './ase-rows';
export { flushColumns } from './columns';
export { isAscii, moveTo, offset, openWindow } from './cursor';
export { nextObjRow, readObjRows } from './obj-rows';

/** Forgets the last file, which may have ended in a fault. */
export function reset(): void {
  emptyColumns();
  resetAse();
  resetObj();
}
