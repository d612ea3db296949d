import type { FbxObject } from '../objects.ts';
import { properties, type Make } from './make.ts';

/** A mesh and its shapes sit inside their model's record. An instance has only the mesh's name. */
export function liftMeshes(models: FbxObject[], make: Make): void {
  const meshName = ({ record }: FbxObject): string => record.textOf('NodeAttributeName');
  const shown = models.filter(({ subtype }) => subtype === 'Mesh');
  const named = new Map<string, FbxObject>();
  for (const model of shown.filter(({ record }) => record.first('Vertices'))) {
    const geometry = make('Geometry', model.name, 'Mesh', [properties({}), ...model.record.children]);
    model.link(geometry);
    if (meshName(model)) named.set(meshName(model), geometry);
  }
  for (const model of models.filter(({ subtype }) => /^(Line|Nurb|Patch|TrimNurb)/.test(subtype)))
    if (model.linked('Geometry').length === 0)
      model.link(make('Geometry', model.name, model.subtype, [properties({}), ...model.record.children]));
  const done = new Set<FbxObject>();
  for (const model of shown) {
    const own = model.linked('Geometry', 'Mesh').at(0);
    const geometry = own ?? named.get(meshName(model));
    if (!geometry) continue;
    if (!own) model.link(geometry);
    for (const deformer of model.linked('Deformer')) geometry.link(deformer);
    if (!done.has(geometry)) liftShapes(model, geometry, make);
    done.add(geometry);
  }
}

/** A shape's percentage is a property of the model, under the shape's name. */
function liftShapes(model: FbxObject, geometry: FbxObject, make: Make): void {
  const morph = make('Deformer', model.name, 'BlendShape');
  geometry.link(morph);
  for (const shape of geometry.record.all('Shape')) {
    const name = shape.textAt(0);
    const channel = make('Deformer', name, 'BlendShapeChannel', [properties({ DeformPercent: model.number(name, 0) })]);
    channel.link(make('Geometry', name, 'Shape', shape.children));
    morph.link(channel);
  }
}
