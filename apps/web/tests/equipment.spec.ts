// The user's own camera, and a photograph from it.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import {
  button,
  DESKTOP,
  enter,
  expect,
  expectAccessible,
  linked,
  linkedNumber,
  openPanel,
  PROGRAM,
  test,
  visit,
} from "./harness";

const NIGHT = "?site=38.73,-109.52&time=2027-06-05T07:30:00Z&heading=180&pitch=40&terrain=off";

test.use({ ...DESKTOP, deviceScaleFactor: 0.25 });

test("my camera is found, remembered, framed and advised on", async ({ page }) => {
  await visit(page, NIGHT);
  const panel = await openPanel(page, "Camera");
  const body = () => panel.getByRole("combobox", { name: "My camera" });
  await enter(body(), "Nikon D7600");
  await expect(panel.getByRole("alert")).toContainText("Nikon D7500");
  await enter(body(), "nikon d7500");
  await enter(panel.getByRole("textbox", { name: "My focal length" }), "35");
  await linked(page, "equipment.camera").toBe("Nikon D7500");
  await panel.getByText("Advice for this sky").click();
  await button(panel, "Use the suggestion").click();
  await linkedNumber(page, "lens.shutter").toBe(6);
  await expectAccessible(page);

  await visit(page, NIGHT);
  await expect(body()).toHaveValue("nikon d7500");
  await panel.getByRole("switch", { name: "Portrait" }).click();
  await linkedNumber(page, "lens.gauge").toBeCloseTo(23.5, 1);
  await panel.getByRole("switch", { name: "Show its frame" }).click();
  await linkedNumber(page, "lens.focal").toBeLessThan(25);
});

test("a dropped photograph shows its sky, says what it lacks, and is sent nowhere", async ({
  page,
}, info) => {
  const path = info.outputPath("photo.jpg");
  execFileSync(PROGRAM, ["render", "--at", "Moon", "--size", "30x20", "--metadata", "off", "-o", path]);
  execFileSync("exiftool", [
    ...["-GPSLatitude=37.5", "-GPSLatitudeRef=S", "-GPSLongitude=71.25", "-GPSLongitudeRef=W"],
    ...["-DateTimeOriginal=2024:08:12 23:10:05", "-OffsetTimeOriginal=-04:00", "-CameraElevationAngle=70"],
    ...[
      "-Make=SONY",
      "-Model=ILCE-7M3",
      "-FocalLength=50",
      "-FNumber=2",
      "-ExposureTime=1/4",
      "-ISO=3200",
      path,
    ],
  ]);
  await visit(page, NIGHT);
  const sent: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  const drop = async (bytes: Buffer) => {
    const dataTransfer = await page.evaluateHandle(
      (codes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(codes)], "photo.jpg", { type: "image/jpeg" }));
        return transfer;
      },
      [...bytes],
    );
    await page.dispatchEvent("#sky", "drop", { dataTransfer });
  };
  await drop(Buffer.from("not a photograph"));
  await expect(page.locator(".notice")).toContainText("damaged, or is no photograph");
  await drop(readFileSync(path));
  await expect(page.locator(".notice")).toContainText("It has no heading");
  await linked(page, "time").toBe("2024-08-13T03:10:05Z");
  await linked(page, "equipment.camera").toBe("Sony Alpha 7 III");
  await linkedNumber(page, "framing.surface.longitude").toBe(-71.25);
  await linkedNumber(page, "framing.surface.pitch").toBe(70);
  await linkedNumber(page, "lens.shutter").toBe(0.25);
  expect(sent).toEqual([]);
});
