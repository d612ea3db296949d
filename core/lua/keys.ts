/** Each engine spells its keys in its own way, so they are compared without case and underscores. */
export function foldKey(name: string): string {
  return name.replace(/[_\s]/g, '').toLowerCase();
}

const shaderKey = (stage: string): RegExp =>
  new RegExp(`^(path)?(${stage})(shader)?(file)?(path|location|name|source)?$`);

export const VERTEX_SHADER = shaderKey('vertex|vert|vs|v(?=shader)');
export const FRAGMENT_SHADER = shaderKey('fragment|frag|pixel|fs|ps|f(?=shader)');
/** Both paths as a list of two. */
export const SHADER_PAIR = /^(vf)?shaders?(paths?)?$/;
export const EFFECT_PATH = /^(path)?effect(file)?(path|location|name)?$/;

export const VERTEX_LIST = /^(vertices|vertexes|vertexs?|verts?|ver(?=array))(data|array|list|buffer)?$/;
export const INDEX_LIST = /^(triangle)?(indices|indexes|indexs?|triangles|faces)(data|array|list|buffer)?$/;
