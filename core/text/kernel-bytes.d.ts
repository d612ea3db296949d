/** `kernels/index.ts`, compiled. The build wraps it in a module, so that reading a model needs no file system. */
declare const bytes: Uint8Array<ArrayBuffer>;
export default bytes;
