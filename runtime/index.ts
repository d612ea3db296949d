// `drydock/three`. docs/library.md describes it.

export { InputError, type Diagnostic } from '../core/diagnostic.ts';
export { BinLoader, type LoadedBin } from './bin-loader/bin-loader.ts';
export { setLivery, ShipMaterial, type Paint } from './bin-loader/ship-material.ts';
