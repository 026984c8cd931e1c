import type { Engine } from "./engine";

export function openContext(canvas: HTMLCanvasElement | OffscreenCanvas): WebGL2RenderingContext {
  const options = { antialias: false, depth: false, powerPreference: "high-performance" };
  const gl = canvas.getContext("webgl2", options);
  if (gl) return gl as WebGL2RenderingContext;
  throw new Error(
    "Earthshine needs WebGL2, which this browser lacks or has turned off. " +
      "Turn on graphics acceleration in its settings, or use a current Firefox, Chrome or Safari.",
  );
}

/** Makes it the context that the engine's GL calls go to, with every extension that it has. */
export function lendContext({ wasm: { GL } }: Engine, gl: WebGL2RenderingContext): void {
  GL.makeContextCurrent(GL.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: true }));
  // Metal and Direct3D emulate GL's own convention for flat varyings, slowly. Ours are equal at every corner.
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
}
