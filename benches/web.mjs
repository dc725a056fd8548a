// The size of each game's page, how soon it plays, and how much faster than play it simulates, in Chromium.
// Run `.ci/browser` once, then `node benches/web.mjs`.

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { exported, games, launch, rockery } from "../.ci/web/support.mjs";

const TRIES = 3;

/** @type {(numbers: number[]) => number} */
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

/**
 * In the page: the time since it was asked for, once its game is on screen.
 * @type {() => Promise<number>}
 */
const secondsToPlay = async () => {
  const game = await window.rockery;
  while (!game.state()) await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
};

/**
 * In the page: for each solution, its seconds of play and the seconds that replaying it took.
 * @type {() => Promise<number[][]>}
 */
const replayAll = async () => {
  const game = await window.rockery;
  return game.solutions().map((name) => {
    const began = performance.now();
    const { seconds } = /** @type {{ seconds: number }} */ (game.replay(name));
    return [seconds, (performance.now() - began) / 1000];
  });
};

rockery("new", "gems");
console.log("| game | page | playing after | times as fast as play | its slowest level |\n|---|---|---|---|---|");
for (const game of ["gems", ...games]) {
  const file = exported(game, `${game}-page`);
  /** @type {number[][]} */
  const tries = [];
  while (tries.length < TRIES) {
    // A browser of its own, so that nothing has been compiled before.
    const browser = await launch();
    const page = await browser.newPage({ viewport: { width: 960, height: 600 } });
    await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
    await page.waitForFunction(() => Boolean(window.rockery));
    const start = await page.evaluate(secondsToPlay);
    const times = await page.evaluate(replayAll);
    const [played, taken] = [0, 1].map((column) => times.reduce((sum, row) => sum + row[column], 0));
    tries.push([start, played / taken, Math.min(...times.map(([own, took]) => own / took))]);
    await browser.close();
  }
  const [start, pace, slowest] = tries[0].map((_, column) => median(tries.map((row) => row[column])));
  const megabytes = (statSync(file).size / 1e6).toFixed(2);
  console.log(`| ${game} | ${megabytes} MB | ${start.toFixed(2)} s | ${pace.toFixed(0)} | ${slowest.toFixed(0)} |`);
}
