// `drydock`, which runs anywhere. docs/library.md describes it.

export type { Asset } from './asset/asset.ts';
export { InputError, type Diagnostic } from './diagnostic.ts';
export { readBin } from './formats/bin/read-bin.ts';
export { writeBin } from './formats/bin/write-bin.ts';
export { withoutCopies } from './geometry/copies.ts';
export type { Clip, Track } from './model/clip.ts';
export type { Liveries, Livery, PaintJob } from './model/livery.ts';
export type { MapRef, Material, Slot } from './model/material.ts';
export type { Mesh, Model, Part, SceneNode } from './model/model.ts';
