export { readTga as decode } from '../../../core/images/read-tga.ts';
