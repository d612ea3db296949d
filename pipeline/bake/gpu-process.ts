// The process that Dawn runs in. On a thread, Dawn aborts the whole program if that thread is terminated. It also
// writes straight to stderr, and a driver can crash. Out here none of that matters, and a kill stops it at once.

import type { GpuSetup, TracedSlice } from '../../core/bake/gpu/setup.ts';
import { createTracer, type Tracer } from '../../core/bake/gpu/tracer.ts';
import { connect } from '../rpc.ts';

export interface Adapter {
  name: string;
  isSoftware: boolean;
  maxTableBytes: number;
}

/** In the order in which they are called. */
export interface GpuCalls {
  open: () => Promise<Adapter>;
  load: (setup: GpuSetup) => Promise<void>;
  trace: (spots: Uint8Array) => Promise<TracedSlice>;
}

export interface GpuListener {
  /** Ends every call. */
  fail: (reason: string) => void;
}

/** Not every one of these is marked as a fallback. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i;
const NO_PACKAGE = 'the optional package "webgpu" is not installed, or does not load on this system';
const NO_ADAPTER = `no adapter was found${process.platform === 'linux' ? ' (it takes a Vulkan driver and libvulkan.so.1)' : ''}`;

let device: GPUDevice;
let tracer: Tracer;

async function open(): Promise<Adapter> {
  const { create, globals } = await import('webgpu').catch(() => Promise.reject(new Error(NO_PACKAGE)));
  // Dawn shuts down when this object is collected, so it is kept as a global too.
  const { gpu } = Object.assign(globalThis, globals, { gpu: create([]) });
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error(NO_ADAPTER);
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  device = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  void device.lost.then(({ message }) => caller.fail.asEvent(`the device was lost: ${message}`));
  const { info } = adapter;
  return {
    name: info.description || info.device,
    isSoftware: info.isFallbackAdapter || SOFTWARE.test(`${info.architecture} ${info.device} ${info.description}`),
    maxTableBytes: Math.min(maxBufferSize, maxStorageBufferBindingSize),
  };
}

const CALLS: GpuCalls = {
  open,
  async load(setup) {
    tracer = await createTracer(device, setup);
  },
  trace: (spots) => tracer(spots),
};

const caller = connect<GpuListener, GpuCalls>(CALLS, {
  post: (message) => process.send?.(message),
  listen: (onMessage) => process.on('message', onMessage),
});
// The thread that started this process has gone. An orderly exit would wait for the driver.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
