export { readPsd as decode } from '../../../core/images/read-psd.ts';
