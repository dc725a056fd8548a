// What the tests and the benchmark of the web player share. ROCKERY names the program, and CHROMIUM the browser if it is not on PATH.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const games = readdirSync(join(repository, "scenarios"));
export const work = mkdtempSync(join(tmpdir(), "rockery-web-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));

const program = resolve(process.env.ROCKERY ?? join(repository, "target/debug/rockery"));

/** @type {(...args: string[]) => string} */
export const rockery = (...args) =>
  execFileSync(program, args, { cwd: work, encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] });

/**
 * Gives the page's file.
 * @type {(game: string, name: string, ...more: string[]) => string}
 */
export const exported = (game, name, ...more) => {
  const file = join(work, `${name}.html`);
  rockery("export", game, "--web", "--out", file, ...more);
  return file;
};

/** @type {(flags?: string[]) => Promise<import("playwright-core").Browser>} */
export const launch = (flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [...flags, "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
    // A display that is named but gone would cost it WebGL.
    env: { ...process.env, DISPLAY: "" },
  });
