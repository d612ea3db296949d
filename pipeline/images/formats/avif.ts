export { decodeWithSharp as decode } from '../decode-with-sharp.ts';
