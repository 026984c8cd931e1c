/** The module that cmake/wasm.cmake builds. */
declare module "@wasm/engine.mjs" {
  export interface Wasm {
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAPU32: Uint32Array<ArrayBuffer>;
    _malloc(size: number): number;
    _free(pointer: number): void;
    _engine_call(caller: number, name: number, json: number, data: number, dataSize: number): number;
    _engine_answer(): number;
    GL: {
      registerContext(gl: WebGL2RenderingContext, attributes: object): number;
      makeContextCurrent(handle: number): void;
    };
  }
  export default function create(options: { host: object; wasmBinary: ArrayBuffer }): Promise<Wasm>;
}
