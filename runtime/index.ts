// `drydock/three`. docs/library.md describes it.

export { InputError, type Diagnostic } from '../core/diagnostic.ts';
export type { Livery } from '../core/model/livery.ts';
export { BinLoader, type LoadedBin } from './bin-loader/bin-loader.ts';
export { ShipMaterial } from './bin-loader/ship-material.ts';
export { liveryPlugin, prepareLiveries } from './liveries/gltf.ts';
export { liveriesOf, setLivery, type Paint } from './liveries/set-livery.ts';
