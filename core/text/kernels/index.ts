export { finishAseMesh, readAseInteger, readAseRows } from './ase-rows';
export { flushColumns } from './columns';
export { moveTo, offset, openWindow } from './cursor';
export { readObjRows } from './obj-rows';
