import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { downloaded, drop, exampleFile, fakeCamera, press, ROOT, sees, workbench } from "./workbench.js";

const test = workbench();

test("meter", "a photograph is read and outlined", async (page) => {
  await sees(page, "-12.75");
  await page.locator(".outlined .read").waitFor();
});

test("meter", "a video becomes a chart and CSV, which outlast a reload", async (page) => {
  const video = path.join(mkdtempSync(path.join(tmpdir(), "certes-")), "scale.webm");
  const frames = ["-r", "1", "-i", "examples/display/scale-frames/%d.jpg"];
  execFileSync("ffmpeg", ["-v", "error", ...frames, "-c:v", "libvpx", "-crf", "4", "-b:v", "2M", video], {
    cwd: ROOT,
  });
  const buffer = readFileSync(video);
  rmSync(path.dirname(video), { recursive: true });
  await drop(page, [{ name: "scale.webm", mimeType: "video/webm", buffer }]);
  await page.getByRole("img", { name: "The readings, from 0 to 72.9" }).waitFor();
  await page.reload();
  assert.match(
    String(await downloaded(page, "Download CSV")),
    /^frame,time,text\n0,0,0.0\n1,1,8.5\n2,2,39.4\n/,
  );
});

test("meter", "a video that cannot be decoded says so", async (page) => {
  await drop(page, [{ name: "cut.mp4", mimeType: "video/mp4", buffer: Buffer.from("ftyp") }]);
  await sees(page, "cut.mp4: This browser cannot decode");
});

test("meter", "the camera is logged, with unsure samples left empty", async (page) => {
  const show = await fakeCamera(page);
  await page.getByLabel("Seconds between samples").fill("0.2");
  await press(page, "Use the camera");
  await page.getByText("unsure", { exact: true }).waitFor();
  await show(exampleFile("display/meter.jpg").buffer);
  await sees(page, "-12.75");
  await press(page, "Stop the camera");
  assert.match(String(await downloaded(page, "Download CSV")), /^frame,time,text\n0,[\d.]+,\n[^]*,-12.75\n$/);
});

test("meter", "a camera that is refused says why", async (page) => {
  await page.evaluate(
    () => void (navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error("Denied"))),
  );
  await press(page, "Use the camera");
  await sees(page, "The camera could not be used: Denied");
});
