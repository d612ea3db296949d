import { InputError } from '../../../diagnostic.ts';
import { layerBeside } from '../mesh-layers.ts';
import { FbxRecord } from '../record.ts';
import { fields } from './make.ts';

/** Says which of a model's textures each polygon has, for one property of its material. */
export interface TextureLayer {
  property: string;
  /** Absent if the layer has no UVs of its own. */
  uvSet?: string;
  /** -1 for none. */
  textureOf: (polygon: number) => number;
}

/** Each is compared with all the others. */
const MOST_LAYERS = 256;
/** The part in the middle is the channel, which is empty for diffuse. */
const TEXTURE_LAYER = /^LayerElement(\w*?)_?Textures?$/;
/** The other channels are named as their properties are. */
const PROPERTY_OF_CHANNEL = new Map([
  ['', 'DiffuseColor'],
  ...['Emissive', 'Ambient', 'Specular', 'Transparent'].map((name) => [name, `${name}Color`] as const),
]);

export function valuesByPolygon(layer: FbxRecord | undefined, name: string): (polygon: number) => number {
  const values = layer?.listOf(name) ?? [];
  const isByPolygon = layer?.textOf('MappingInformationType') === 'ByPolygon';
  // With no list, a direct layer takes its model's objects in order.
  if (values.length === 0 && layer?.textOf('ReferenceInformationType') === 'Direct')
    return (polygon) => (isByPolygon ? polygon : 0);
  return (polygon) => values[isByPolygon ? polygon : 0] ?? -1;
}

/** Each channel has its own UVs. Those that differ from the mesh's UV sets are added to them. */
export function readTextureLayers(mesh: FbxRecord): TextureLayer[] {
  const elements = mesh.children.filter(
    (element) => TEXTURE_LAYER.test(element.name) && /ByPolygon|AllSame/.test(element.textOf('MappingInformationType')),
  );
  if (elements.length > MOST_LAYERS) throw new InputError(`a mesh has more than ${MOST_LAYERS} layers of textures`);
  return elements.map((element) => {
    const channel = TEXTURE_LAYER.exec(element.name)?.[1] ?? '';
    const uvs = layerBeside(mesh, `LayerElement${channel}UV`, element);
    return {
      property: PROPERTY_OF_CHANNEL.get(channel) ?? channel,
      uvSet: uvs && nameAsUvSet(uvs, mesh),
      textureOf: valuesByPolygon(element, 'TextureId'),
    };
  });
}

function nameAsUvSet(uvs: FbxRecord, mesh: FbxRecord): string {
  const sets = mesh.all('LayerElementUV');
  const isSame = (set: FbxRecord, name: string): boolean => {
    const [own, other] = [uvs.listOf(name), set.listOf(name)];
    return own.length === other.length && own.every((value, at) => value === other[at]);
  };
  let set = sets.find((each) => isSame(each, 'UV') && isSame(each, 'UVIndex'));
  if (!set) mesh.children.push((set = new FbxRecord('LayerElementUV', [], uvs.children)));
  // Old files leave the sets unnamed, and a texture finds its set by name.
  const name = set.textOf('Name');
  const namesake = sets.find((each) => each.textOf('Name') === name) ?? set;
  if (namesake !== set) set.children.unshift(...fields({ Name: `set ${mesh.all('LayerElementUV').indexOf(set)}` }));
  return set.textOf('Name');
}
