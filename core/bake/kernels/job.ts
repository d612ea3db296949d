// What the host hands to every instance. Its type `Job` is made from these. Lengths are in `KernelSpace`.

export declare const thread: i32;
export declare const threadCount: i32;
/** Of the casters. */
export declare const vertexCount: i32;
export declare const triangleCount: i32;
/** 1 when the memory holds the casters and their tree already. */
export declare const isTreeKept: i32;
export declare const lowVertexCount: i32;
export declare const lowTriangleCount: i32;
/** A bit for each kind, in the order of `BAKE_KIND_NAMES`. */
export declare const kinds: i32;
export declare const channelBytes: i32;
/** For thickness. */
export declare const inwardRayCount: i32;
/** The side of the map, in texels. */
export declare const size: i32;
/** The side of the squares that threads take one at a time: at most 64. */
export declare const tileSide: i32;
export declare const bandEntryCount: i32;
/** The corner of the UV tile that the map covers. */
export declare const uOrigin: f64;
export declare const vOrigin: f64;
export declare const minDistance: f32;
export declare const maxDistance: f32;
export declare const margin: i32;
/** 1 for the corrections, and 0 for the plain definition. */
export declare const corrects: i32;
/** See `materials.ts`. */
export declare const cutoutCount: i32;
export declare const maskTexelCount: u32;

/** Directions in one round: at most 512. */
export declare const directionCount: i32;
/** Each round turns the directions about the normal. */
export declare const roundCount: i32;
/** The longest side of a cell, in texels. */
export declare const cellSide: i32;
/** A facet is near within this many radii of a cell. */
export declare const nearReach: f32;
/** A cell is split when it has more near facets than this over the root of its texel count. */
export declare const nearBudget: f32;
/** The usual error of a texel before denoising, in 0..1. */
export declare const noise: f32;

export declare const hasHigh: i32;
export declare const hasCage: i32;
export declare const isReachFound: i32;
export declare const sourcePartCount: i32;
export declare const sourceUvCount: i32;
export declare const sourceColourCount: i32;
export declare const sourceTangentCount: i32;
export declare const colourTexelCount: u32;
export declare const creaseCount: i32;
export declare const creaseSlotCount: i32;
export declare const creaseWidth: f32;
export declare const curvatureRadius: f32;
