import { Cell, mediaCell } from "./cell";
import { preference } from "./preferences";
import { attempt, type Session } from "./session";

/** No browser tells a page its screen's peak. Four times white is within reach of most that claim HDR. */
const HEADROOM = 4;

interface HdrCanvas extends HTMLCanvasElement {
  configureHighDynamicRange?(options: { mode: "default" | "extended" }): void;
}

interface HdrContext extends WebGL2RenderingContext {
  drawingBufferStorage?(format: number, width: number, height: number): void;
  drawingBufferToneMapping?(options: { mode: "standard" | "extended" }): void;
}

export const extendedRange = preference("hdr", false);
export const canExtendRange = new Cell(false);

/** Keeps the canvas's gamut and range, and the engine's, to what the screen can show. */
export function matchDisplay(session: Session): void {
  const canvas: HdrCanvas = session.viewport.canvas;
  const gl: HdrContext = session.viewport.gl;
  const wideScreen = mediaCell("(color-gamut: p3)");
  const brightScreen = mediaCell("(dynamic-range: high)");
  const supported =
    !!gl.drawingBufferStorage && !!(gl.drawingBufferToneMapping ?? canvas.configureHighDynamicRange);
  let wasExtended = false;

  const apply = () => {
    canExtendRange.set(supported && brightScreen.value);
    const extended = canExtendRange.value && extendedRange.value;
    if ("drawingBufferColorSpace" in gl)
      gl.drawingBufferColorSpace = wideScreen.value ? "display-p3" : "srgb";
    if (extended || wasExtended) {
      gl.drawingBufferStorage?.(extended ? gl.RGBA16F : gl.RGBA8, canvas.width, canvas.height);
      gl.drawingBufferToneMapping?.({ mode: extended ? "extended" : "standard" });
      canvas.configureHighDynamicRange?.({ mode: extended ? "extended" : "default" });
    }
    wasExtended = extended;
    const gamut = gl.drawingBufferColorSpace === "display-p3" ? "p3" : "srgb";
    attempt(session.set({ "display.gamut": gamut, "display.headroom": extended ? HEADROOM : 1 }));
  };
  for (const cell of [wideScreen, brightScreen, extendedRange]) cell.listen(apply);
  canvas.addEventListener("webglcontextrestored", apply);
  apply();
}
