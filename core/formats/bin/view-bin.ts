import type { Mesh, Model, SceneNode } from '../../model/model.ts';
import { viewAnimation } from './animation-sections.ts';
import { viewCopies } from './copy-sections.ts';
import { viewDetails } from './detail-sections.ts';
import { NODE_IS_HIDDEN, NODE_IS_OBJECT } from './layout.ts';
import { viewLiveries } from './livery-sections.ts';
import { viewLooseParts } from './loose-sections.ts';
import { viewMaterials } from './material-sections.ts';
import { viewMorphs } from './morph-sections.ts';
import { viewOrigin } from './origin-sections.ts';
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
    isHidden: (flags & NODE_IS_HIDDEN) !== 0 || undefined,
    frame,
  }));
  const materials = viewMaterials(sections);
  const model = {
    mesh: viewMesh(sections),
    parts,
    nodes,
    materials,
    loose: viewLooseParts(sections, { nodes, materials }),
    copies: viewCopies(sections),
    paint: viewLiveries(sections),
    ...viewAnimation(sections, nodes),
  };
  return viewOrigin(sections, viewDetails(sections, model));
}

function viewMesh(sections: Sections): Mesh {
  const none = new Float32Array(0);
  const weights = sections.floats('WGHT').at(0);
  const positions = sections.floats('POSN').at(0) ?? none;
  return {
    positions,
    normals: sections.floats('NORM').at(0) ?? none,
    tangents: sections.floats('TANG').at(0),
    uvSets: sections.floats('TEXC'),
    colours: sections.floats('COLR').at(0),
    alphas: sections.floats('ALPH').at(0),
    skin: weights && { joints: new Float32Array(sections.integers('JOIN')), weights },
    morphs: viewMorphs(sections, positions.length / 3),
    indices: sections.integers('INDX'),
  };
}
