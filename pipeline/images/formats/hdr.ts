export { readHdr as decode } from '../../../core/images/read-hdr.ts';

export const isOpaque = (): boolean => true;
