import type { BufferGeometry, InstancedMesh, Object3D, RawShaderMaterial, SkinnedMesh } from 'three';
import { ATTRIBUTES } from '../../core/shaders/conventions.ts';

const POSED = ['position', 'normal', 'tangent'] as const;

/** three.js's own chunks, and then the effect's names for what they give. The shader writer keeps their names free. */
const POSING = `precision highp sampler2DArray;
in vec3 position, normal;
in vec4 tangent, skinIndex, skinWeight;
in mat4 instanceMatrix;
vec3 posed_position, posed_normal;
vec4 posed_tangent;
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
void pose_vertex() {
  vec3 transformed = position, objectNormal = normal, objectTangent = tangent.xyz;
  #include <morphnormal_vertex>
  #include <morphtarget_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <skinning_vertex>
#ifdef USE_INSTANCING
  transformed = (instanceMatrix * vec4(transformed, 1.0)).xyz;
  objectNormal = objectNormal * inverse(mat3(instanceMatrix));
  objectTangent = mat3(instanceMatrix) * objectTangent;
#endif
  posed_position = transformed;
  posed_normal = normalize(objectNormal);
  posed_tangent = vec4(normalize(objectTangent), tangent.w);
}
${POSED.map((name) => `#define ${name} posed_${name}`).join('\n')}
#define main posed_main`;

/** What three.js would define for a material of its own. It defines nothing for a raw one. */
function definesFor(object: Object3D, { morphAttributes, attributes }: BufferGeometry): string {
  const { position, normal, color } = morphAttributes;
  const targets = position ?? normal ?? color;
  const defines = [
    (object as Partial<SkinnedMesh>).isSkinnedMesh && 'USE_SKINNING',
    (object as Partial<InstancedMesh>).isInstancedMesh && 'USE_INSTANCING',
    targets && `USE_MORPHTARGETS\n#define MORPHTARGETS_COUNT ${targets.length}`,
    targets && `MORPHTARGETS_TEXTURE_STRIDE ${color ? 3 : normal ? 2 : 1}`,
    normal && 'USE_MORPHNORMALS',
  ].filter(Boolean);
  if (defines.length > 0 && Object.hasOwn(attributes, 'tangent')) defines.push('USE_TANGENT');
  return defines.map((define) => `#define ${define}\n`).join('');
}

/** In the window an effect gets vertices that are posed already. This poses a host's before its vertex stage runs. */
export function followPoses(material: RawShaderMaterial): RawShaderMaterial {
  const plain = material.vertexShader;
  const body = POSED.reduce((text, name) => text.replace(`in ${ATTRIBUTES[name]} ${name};`, ''), plain);
  const fillUniforms = material.onBeforeRender.bind(material);
  let current = '';
  material.onBeforeRender = (renderer, scene, camera, geometry, object, group) => {
    fillUniforms(renderer, scene, camera, geometry, object, group);
    const defines = definesFor(object, geometry);
    if (defines === current) return;
    current = defines;
    material.vertexShader = defines
      ? `${defines}${POSING}\n${body}\n#undef main\nvoid main() { pose_vertex(); posed_main(); }`
      : plain;
    material.needsUpdate = true;
  };
  return material;
}
