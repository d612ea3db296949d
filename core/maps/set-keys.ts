// What the texture set of a model or a material may be called.

import { NO_MATERIAL } from '../model/material.ts';
import { readImageName, subjectOf } from './image-names.ts';
import { imageStem } from './names.ts';

/** What Painter calls the set of a mesh that came without a material, or with Maya's or Blender's first. */
export const PAINTERS_DEFAULTS = ['defaultmaterial', 'lambert1', 'initialshadinggroup', 'standardsurface1', 'none'];
const DEFAULT_MATERIAL =
  /^(\d*default(material)?|material|lambert|blinn|phong|(ai)?standardsurface|stingraypbs|initialshadinggroup|none)\d*(sg)?$/;
/** Unreal's for a mesh, and all that Megascans puts before an asset's ID. */
const MODEL_PREFIX = /^(sm|sk|skm|aset_.*)_/i;
/** A high model is not among them, since it has other UVs. */
const LOW = /[-_. ](lod\d+|low(_?poly)?|lp)$/i;
/** Blender's number for a copy, Maya's namespace and shading group, and the marks of a material's name. */
const MATERIAL_MARKS = [/\.\d{3}$/, /^.*:/, /SG$/, /^(m|mi|mat)_/i, /_(mat|mtl|material)$/i];

/** The same however the words are parted, and whatever size they give, as in ambientCG's `Bricks_2K-JPG`. */
export const keyOf = (name: string): string => subjectOf(name).replace(/ \d+k( jpg| png)?(?= |$)| /g, '');

export const isDefaultMaterial = (key: string): boolean => DEFAULT_MATERIAL.test(key);

/** Of a material or an image, as a tool gives it when nobody does. */
export const isDefaultName = (key: string): boolean =>
  isDefaultMaterial(key) || /^(image|texture|untitled)\d*$/.test(key);

/** Those of the set that `hull.png` or `hull_d.png` belongs to. */
export function imageKeysOf(diffuse: string): string[] {
  const { subject, kind } = readImageName(diffuse);
  return [kind?.fills.diffuse ? subject : '', imageStem(diffuse)].map(keyOf).filter(Boolean);
}

/** Whether the first is the key of the second's model, or of a level of its detail. */
export const isVersionOf = (key: string, model: string): boolean =>
  key.startsWith(model) && /^(lod\d+|(low|high)(poly)?|[lh]p|cage)?$/.test(key.slice(model.length));

/** With its prefix and without. */
export const namesOfModel = (stem: string): string[] => [stem, stem.replace(MODEL_PREFIX, '')].map(keyOf);

/** Closest first. Painter names a set after the file that it was given, which is often the low model. */
export function modelKeysOf(stem: string): string[] {
  const bare = stem.replace(LOW, '');
  return [...new Set([stem, bare, `${bare}_low`, `${bare}_lp`].flatMap(namesOfModel))].filter(Boolean);
}

/** Its own, and then with one mark after another taken off. */
export function materialKeysOf(material: string): string[] {
  const names = [material === NO_MATERIAL ? PAINTERS_DEFAULTS[0] : material];
  for (const mark of MATERIAL_MARKS) names.push(names[names.length - 1].replace(mark, ''));
  return [...new Set(names.map(keyOf))];
}
