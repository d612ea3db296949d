// What the host hands to every instance. `Job` in ../kernel.ts describes each value.

export declare const thread: i32;
export declare const threadCount: i32;
export declare const vertexCount: i32;
export declare const triangleCount: i32;
export declare const size: i32;
export declare const tileSide: i32;
export declare const bandEntryCount: i32;
export declare const uOrigin: f64;
export declare const vOrigin: f64;
export declare const minDistance: f32;
export declare const maxDistance: f32;
export declare const margin: i32;
export declare const corrects: i32;
export declare const cutoutCount: i32;
export declare const maskTexelCount: u32;
export declare const directionCount: i32;
export declare const roundCount: i32;
export declare const cellSide: i32;
export declare const nearReach: f32;
export declare const nearBudget: f32;
export declare const noise: f32;
