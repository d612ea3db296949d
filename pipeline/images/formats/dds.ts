export { readDds as decode } from '../../../core/images/dds/read-dds.ts';
