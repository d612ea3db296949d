import { sparseMorph } from '../../geometry/morphs.ts';
import type { Mesh, Model, SceneNode } from '../../model/model.ts';
import { viewAnimation } from './animation-sections.ts';
import { NODE_IS_OBJECT } from './layout.ts';
import { viewMaterials } from './material-sections.ts';
import { Sections } from './sections.ts';

/** A model whose arrays are views of `file`. For bytes from outside, call `readBin`, which checks them first. */
export function viewBin(file: Uint8Array): Model {
  const sections = new Sections(file);
  const parts = sections.records('PART', 5, ([node, material, firstTriangle, triangleCount, uvSetMask]) => ({
    node,
    material,
    firstTriangle,
    triangleCount,
    uvSetMask,
  }));
  const nodes = sections.records('NODE', 3, ([name, parent, flags], frame): SceneNode => ({
    name: sections.name(name),
    parent,
    isObject: (flags & NODE_IS_OBJECT) !== 0,
    frame,
  }));
  return {
    mesh: viewMesh(sections),
    parts,
    nodes,
    materials: viewMaterials(sections),
    ...viewAnimation(sections, nodes),
  };
}

function viewMesh(sections: Sections): Mesh {
  const none = new Float32Array(0);
  const weights = sections.floats('WGHT').at(0);
  const morphNormals = sections.floats('MNRM');
  const morphs = sections
    .floats('MPOS')
    .map((positions, at) => sparseMorph({ positions, normals: morphNormals.at(at) }));
  return {
    positions: sections.floats('POSN').at(0) ?? none,
    normals: sections.floats('NORM').at(0) ?? none,
    tangents: sections.floats('TANG').at(0),
    uvSets: sections.floats('TEXC'),
    colours: sections.floats('COLR').at(0),
    skin: weights && { joints: new Float32Array(sections.integers('JOIN')), weights },
    morphs: morphs.length > 0 ? morphs : undefined,
    indices: sections.integers('INDX'),
  };
}
