#!/bin/sh
# Starts $REAL_CHROME_PATH so that it draws with Mesa's llvmpipe, which is stricter than SwiftShader and needs no display.
export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe EGL_PLATFORM=surfaceless
exec "$REAL_CHROME_PATH" "$@" --use-gl=angle --use-angle=gl-egl --enable-gpu --ignore-gpu-blocklist
