import { memoize } from '../../memoize.ts';
import { tokenise } from '../preprocessor/tokens.ts';
import { Problems } from '../problems.ts';
import type { StageName } from '../program.ts';
import { parse } from '../syntax/parse.ts';
import type { DeclarationSyntax } from '../syntax/tree.ts';
import type { Variable } from '../typed/tree.ts';
import { BOOL, FLOAT, INT, numeric, VEC4, type Type } from '../typed/types.ts';

function native(name: string, type: Type, isReadOnly: boolean): Variable {
  return { name, type, storage: 'fixed', isReadOnly };
}

/** The variables that WebGL2 has itself. */
export const NATIVES = {
  vertex: {
    position: native('gl_Position', VEC4, false),
    pointSize: native('gl_PointSize', FLOAT, false),
    vertexId: native('gl_VertexID', INT, true),
    instanceId: native('gl_InstanceID', INT, true),
  },
  fragment: {
    fragCoord: native('gl_FragCoord', VEC4, true),
    frontFacing: native('gl_FrontFacing', BOOL, true),
    pointCoord: native('gl_PointCoord', numeric('float', 2), true),
    depth: native('gl_FragDepth', FLOAT, false),
  },
};

const MATRICES = ['ModelViewMatrix', 'ProjectionMatrix', 'ModelViewProjectionMatrix', 'TextureMatrix'].flatMap((name) =>
  ['', 'Inverse', 'Transpose', 'InverseTranspose'].map(
    (form) => `gl_${name}${form}${name === 'TextureMatrix' ? '[8]' : ''}`,
  ),
);

const FIXED_FUNCTION = `
  const int gl_MaxLights = 8, gl_MaxTextureCoords = 8, gl_MaxTextureUnits = 8, gl_MaxClipPlanes = 8, gl_MaxDrawBuffers = 8;
  struct gl_DepthRangeParameters { float near, far, diff; };
  const gl_DepthRangeParameters gl_DepthRange = gl_DepthRangeParameters(0.0, 1.0, 1.0);
  uniform mat4 ${MATRICES.join(', ')};
  uniform mat3 gl_NormalMatrix;
  uniform float gl_NormalScale = 1.0;
  uniform vec4 gl_ClipPlane[8], gl_TextureEnvColor[8];
  uniform vec4 gl_EyePlaneS[8], gl_EyePlaneT[8], gl_EyePlaneR[8], gl_EyePlaneQ[8];
  uniform vec4 gl_ObjectPlaneS[8], gl_ObjectPlaneT[8], gl_ObjectPlaneR[8], gl_ObjectPlaneQ[8];
  uniform struct gl_PointParameters {
    float size, sizeMin, sizeMax, fadeThresholdSize;
    float distanceConstantAttenuation, distanceLinearAttenuation, distanceQuadraticAttenuation;
  } gl_Point;
  uniform struct gl_MaterialParameters {
    vec4 emission, ambient, diffuse, specular;
    float shininess;
  } gl_FrontMaterial, gl_BackMaterial;
  uniform struct gl_LightSourceParameters {
    vec4 ambient, diffuse, specular, position, halfVector;
    vec3 spotDirection;
    float spotExponent, spotCutoff, spotCosCutoff, constantAttenuation, linearAttenuation, quadraticAttenuation;
  } gl_LightSource[8];
  uniform struct gl_LightModelParameters { vec4 ambient; } gl_LightModel;
  uniform struct gl_LightModelProducts { vec4 sceneColor; } gl_FrontLightModelProduct, gl_BackLightModelProduct;
  uniform struct gl_LightProducts { vec4 ambient, diffuse, specular; } gl_FrontLightProduct[8], gl_BackLightProduct[8];
  uniform struct gl_FogParameters { vec4 color; float density, start, end, scale; } gl_Fog;
  varying vec4 gl_TexCoord[8] : TEXCOORD;
  varying float gl_FogFragCoord : FOG;`;

/** Semantics join these to their counterparts, and to an HLSL stage. */
const SOURCES: Record<StageName, string> = {
  vertex: `${FIXED_FUNCTION}
    in vec4 gl_Vertex : POSITION, gl_Color : COLOR0, gl_SecondaryColor : COLOR1;
    in vec4 ${Array.from({ length: 8 }, (_, set) => `gl_MultiTexCoord${set} : TEXCOORD${set}`).join(', ')};
    in vec3 gl_Normal : NORMAL;
    in float gl_FogCoord : FOG;
    out vec4 gl_FrontColor : COLOR0, gl_FrontSecondaryColor : COLOR1;
    vec4 gl_BackColor, gl_BackSecondaryColor, gl_ClipVertex;
    float gl_ClipDistance[8];
    vec4 ftransform() { return gl_ModelViewProjectionMatrix * gl_Vertex; }`,
  fragment: `${FIXED_FUNCTION}
    in vec4 gl_Color : COLOR0, gl_SecondaryColor : COLOR1;
    out vec4 gl_FragColor : COLOR, gl_FragData[8] : COLOR;`,
};

/** What desktop GLSL declares and WebGL2 does not. Their tokens have no file. */
export const glslBuiltIns = memoize((stage: StageName): DeclarationSyntax[] =>
  parse(tokenise({ file: '', text: SOURCES[stage] }), '', 'glsl', new Problems()),
);
