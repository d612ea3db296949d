const square = (material: string, left: number) => {
  const corners = [0, 1, 2, 3].map(
    (at) => `<vertex><position x="${left + (at % 2)}" y="${at >> 1}" z="0"/><normal x="0" y="0" z="1"/></vertex>`,
  );
  return `<submesh material="${material}" usesharedvertices="false">
    <faces><face v1="0" v2="1" v3="2"/><face v1="2" v2="1" v3="3"/></faces>
    <geometry vertexcount="4"><vertexbuffer positions="true" normals="true">${corners.join('')}</vertexbuffer></geometry>
  </submesh>`;
};

const tinted = (name: string, colour: string) =>
  `material ${name} { technique { pass { fragment_program_ref F { param_named tint float3 ${colour} } } } }`;

/** Three squares in a row: A is red and B blue by one program, and Plain is green with none. */
export const ogreMesh = (body = 'gl_FragColor = vec4(tint, 1);', order = ['A', 'Plain', 'B']) => ({
  'a.mesh.xml': `<mesh><submeshes>${order.map(square).join('')}</submeshes></mesh>`,
  'looks/f.glsl': `uniform vec3 tint; void main() { ${body} }`,
  'looks/all.material': `fragment_program F glsl { source f.glsl } ${tinted('A', '1 0 0')} ${tinted('B', '0 0 1')}
    material Plain { technique { pass { diffuse 0 1 0 } } }`,
});
