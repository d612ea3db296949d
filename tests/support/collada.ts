// Writes small Collada files.

export const source = (id: string, values: string, stride = 1, kind = 'float') =>
  `<source id="${id}"><${kind}_array>${values}</${kind}_array><technique_common><accessor stride="${stride}"/></technique_common></source>`;
export const input = (semantic: string, id: string, offset = 0) =>
  `<input semantic="${semantic}" source="#${id}" offset="${offset}"/>`;
export const geometry = (id: string, z: number, kind = 'polylist', lists = '<vcount>4</vcount><p>0 1 3 2</p>') =>
  `<geometry id="${id}"><mesh>${source('p', `0 0 ${z} 1 0 0 0 1 0 1,0 1 0`, 3)}<vertices id="v">${input('POSITION', 'p')}</vertices>
  <${kind} material="paint">${input('VERTEX', 'v')}${lists}</${kind}></mesh></geometry>`;
export const channel = (target: string, values: string) =>
  `<animation>${source('t', '0 2')}${source('o', values)}<sampler id="s">${input('INPUT', 't')}${input('OUTPUT', 'o')}</sampler><channel source="#s" target="${target}"/></animation>`;
export const library = (name: string, content: string) => `<library_${name}>${content}</library_${name}>`;
export const writtenBy = (tool: string) =>
  `<asset><contributor><authoring_tool>${tool}</authoring_tool></contributor></asset>`;
export const SQUARE = '<instance_geometry url="#square"/>';

export const collada = (nodes: string, more = '', square = geometry('square', 0)) =>
  `<?xml version="1.0"?>\n<COLLADA>${more}${library('geometries', square)}
  ${library('visual_scenes', `<visual_scene id="scene">${nodes}</visual_scene>`)}<scene><instance_visual_scene url="#scene"/></scene></COLLADA>`;

export const RIGGED = collada(
  '<node id="arm" sid="bone"><translate sid="t">0 0 0</translate></node><node><instance_controller url="#skin"><skeleton>#arm</skeleton></instance_controller></node>',
  library('geometries', geometry('raised', 8)) +
    library('animations', channel('arm/t.Y', '0 20') + channel('amounts(0)', '0 1')) +
    library(
      'controllers',
      `<controller id="morph"><morph source="#square">${source('targets', 'raised', 1, 'IDREF')}${source('amounts', '0')}
      <targets>${input('MORPH_TARGET', 'targets')}${input('MORPH_WEIGHT', 'amounts')}</targets></morph></controller>
      <controller id="skin"><skin source="#morph"><bind_shape_matrix>1 0 0 3 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
      ${source('j', 'bone', 1, 'Name')}${source('m', '1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1', 16)}${source('w', '1')}
      <joints>${input('JOINT', 'j')}${input('INV_BIND_MATRIX', 'm')}</joints>
      <vertex_weights>${input('JOINT', 'j')}${input('WEIGHT', 'w', 1)}<vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller>`,
    ),
);
