// Exported pages in a real Chromium. `.ci/browser` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { exported, games, launch, repository, rockery, work } from "./support.mjs";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
/** It only keeps a broken case from hanging. */
const PATIENCE_MS = 1000 * Number(process.env.PATIENCE_SECONDS ?? 120);
let browser;
let complaints = [];

before(async () => (browser = await launch()));
after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

/** Any request but for the page itself, and any uncaught error, fails the test. */
async function open(file, { options = {}, prepare = () => {}, from = browser } = {}) {
  const address = file.includes("://") ? file : pathToFileURL(file).href;
  const page = await (await from.newContext({ viewport: { width: 900, height: 560 }, ...options })).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url().slice(0, 80)));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => line.text().includes("Content Security Policy") && complaints.push(line.text()));
  await page.addInitScript(prepare);
  await page.goto(address);
  return page;
}

const ask = (page, name, ...args) => page.evaluate(async ([name, args]) => (await window.rockery)[name](...args), [name, args]);
const state = (page) => ask(page, "state");
const frames = (page, count = 6) =>
  page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);

async function eventually(what, holds) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await new Promise((go) => setTimeout(go, 30))) {
    assert.ok(Date.now() < deadline, `it never came true that ${what}`);
  }
}

const reaches = (page, wanted) =>
  eventually(JSON.stringify(wanted), async () => {
    const now = await state(page);
    return Object.entries(wanted).every(([key, value]) => now?.[key] === value);
  });

/** A game of turns, whose `steps` count what was pressed. Three to the right win a level. */
function project(name, changes = {}) {
  const level = (title) => `format = 1\ntheme = "walk"\nname = "${title}"\nmap.floor = "...."\n`;
  const files = {
    "pack.toml": `format = 1\ntitle = "${name}"\n`,
    "themes/walk.toml": `format = 1
script = "walk.rhai"
ticks_per_second = 0
layers.floor.default = "floor"
kinds.floor = { glyph = ".", sprite = "boulder/earth.png" }
vars = { steps = 0, hops = 0 }
sounds.step = { wave = "sine", hz = 440, ms = 400 }
[actions]
left = { keys = ["Left"], pad = ["Left"], group = "move" }
right = { keys = ["Right"], pad = ["Right"], group = "move" }
hop = { keys = ["H"], pad = ["South"], modifier = true }
`,
    "scripts/walk.rhai": `fn tick() {
    if held("right") { vars.steps += 1; sound("step"); }
    if held("hop") { vars.hops += 1; }
    if vars.steps == 3 { win(); }
}`,
    "scenarios/a.toml": level("A"),
    "scenarios/b.toml": level("B"),
    ...changes,
  };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(work, name, file)), { recursive: true });
    writeFileSync(join(work, name, file), text);
  }
  return exported(join(work, name), name);
}

async function step(page, key, tick) {
  await page.keyboard.press(key);
  await reaches(page, { tick });
}

async function served(pages, use) {
  const server = createServer((request, response) => response.setHeader("Content-Type", "text/html").end(pages[request.url]));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  await use(`http://127.0.0.1:${server.address().port}`).finally(() => server.close().closeAllConnections());
}

for (const game of games) {
  test(`every solution of ${game} ends as it does on the desktop`, async () => {
    const page = await open(exported(game, game));
    const folder = join(repository, "scenarios", game);
    const stored = readdirSync(folder).filter((file) => file.endsWith(".replay"));
    assert.ok(stored.length > 0);
    assert.equal((await ask(page, "solutions")).length, stored.length);
    for (const name of stored.map((file) => file.replace(".replay", ""))) {
      const desktop = rockery("run", join(folder, `${name}.toml`), "--replay", join(folder, `${name}.replay`), "--json");
      const { seconds, ...web } = await ask(page, "replay", name);
      // `run --replay` leaves out the goals that an older replay was not played for.
      assert.deepEqual({ ...web, settings: null }, { ...JSON.parse(desktop), settings: null }, name);
      assert.ok(web.outcome === "won" && seconds > 0, name);
    }
  });
}

test("run() gives what the command prints, and names what is wrong", async () => {
  const page = await open(exported("boulder", "boulder"));
  const desktop = JSON.parse(rockery("run", "boulder/first-steps", "--input", "right*9 down*3", "--json"));
  for (const name of ["first-steps", "boulder/first-steps", "First steps", 1]) {
    assert.deepEqual(await ask(page, "run", name, "right*9 down*3"), desktop);
  }
  await assert.rejects(ask(page, "run", "frist-steps", ""), /did you mean `first-steps`/);
  await assert.rejects(ask(page, "run", "first-steps", "rihgt"), /at `rihgt`/);
});

test("scripts reckon, nest and fail as on the desktop, though a browser has 32 bits and a small stack", async () => {
  const script = `fn down(n) { if n == 0 { 0 } else { [n].map(|m| down(m - 1))[0] + 1 } }
fn tick() {
    let far = 0;
    try { far = [7, 8][4294967296 + vars.steps]; } catch { far = -1; }
    vars.hops = far + down(20) + (2.5 ** 1.7 * sin(vars.steps + 0.1) * 1e15).to_int() % 1000003;
    vars.steps += 1;
}`;
  const page = await open(project("sums", { "scripts/walk.rhai": script }));
  assert.deepEqual(await ask(page, "run", "a", "right*2"), JSON.parse(rockery("run", "sums/scenarios/a.toml", "--input", "right*2", "--json")));
});

test("it is played by keys, and a reload finds the level, the run and the score", async () => {
  const file = project("keys");
  assert.ok(statSync(file).size < 4_000_000, `a small game takes ${statSync(file).size} bytes`);
  const page = await open(file);
  await reaches(page, { level: "a", tick: 0 });
  for (const tick of [1, 2, 3]) await step(page, "ArrowRight", tick);
  await reaches(page, { outcome: "won" });
  await page.reload();
  await reaches(page, { level: "b", tick: 0 });
  await step(page, "ArrowRight", 1);
  const { hash } = await state(page);
  await page.reload();
  await reaches(page, { level: "b", tick: 1, hash });
  const scores = await page.evaluate(() => Object.entries(localStorage).find(([key]) => key.endsWith("/scores.json"))[1]);
  assert.deepEqual(JSON.parse(scores).won, ["game/scenarios/a.toml"]);
  await page.goto(pathToFileURL(project("other")).href);
  await reaches(page, { level: "a", tick: 0 });
});

test("it is played by touch, with two fingers at once", async () => {
  const page = await open(project("touch", { "scenarios/campaign.toml": 'format = 1\nlevels = ["a", "b"]\n' }), { options: PHONE });
  await reaches(page, { level: "a" });
  await frames(page, 30);
  // Start, the cross's right arm, and the one round button, from the foot of the screen.
  const [start, right, hop] = [{ x: 195, y: 735 }, { x: 152, y: 686, id: 1 }, { x: 288, y: 686, id: 2 }];
  await page.touchscreen.tap(start.x, start.y);
  await frames(page, 30);
  await page.touchscreen.tap(right.x, right.y);
  await reaches(page, { tick: 1 });
  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", hop);
  await frames(page);
  await touch("touchStart", hop, right);
  await reaches(page, { outcome: "won" });
  await touch("touchEnd");
  assert.deepEqual((await state(page)).vars, { steps: 3, hops: 2 });
});

test("a tap and a click each fire once", async () => {
  const theme = readFileSync(join(dirname(project("aim")), "aim/themes/walk.toml"), "utf8").split("[actions]")[0];
  const file = project("aim", {
    "themes/walk.toml": `${theme}actions.shoot = { args = ["x", "y"], pointer = "click" }\n`,
    "scripts/walk.rhai": 'fn tick() { if held("shoot") { vars.steps += 1; } }',
  });
  for (const options of [PHONE, {}]) {
    const page = await open(file, { options });
    await reaches(page, { tick: 0 });
    for (const tick of [0, 1, 2]) {
      await frames(page, 30);
      await (options.hasTouch ? page.touchscreen.tap(190, 330) : page.mouse.click(250, 300));
      await frames(page, 30);
      await reaches(page, { tick });
    }
  }
});

test("a gamepad plays, and a step is heard", async () => {
  const prepare = () => {
    const pad = { index: 0, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    Object.assign(window, { pad, loudest: 0 });
    navigator.getGamepads = () => [null, pad];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  };
  const page = await open(project("pad", { "scripts/walk.rhai": 'fn tick() { if held("right") { sound("step"); } }' }), { prepare });
  await reaches(page, { tick: 0 });
  await step(page, "ArrowLeft", 1);
  assert.equal(await page.evaluate(() => window.loudest), 0);
  await page.evaluate(() => (window.pad.buttons[15].pressed = true));
  await eventually("it is heard", () => page.evaluate(() => window.loudest > 0.05));
});

test("a hidden tab pauses, and stays paused", async () => {
  const page = await open(exported("boulder", "boulder"));
  await reaches(page, { tick: 0 });
  await page.keyboard.press("ArrowRight");
  await eventually("it runs", async () => (await state(page)).tick > 1);
  for (const hidden of [true, false]) {
    await page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    await frames(page);
  }
  const { tick } = await state(page);
  await page.waitForTimeout(1000);
  assert.equal((await state(page)).tick, tick);
  await page.keyboard.press("p");
  await eventually("it goes on", async () => (await state(page)).tick > tick);
});

test("a link shows a run, with a move taken back, and its reader takes over", async () => {
  const page = await open(project("link"));
  await reaches(page, { tick: 0 });
  for (const [key, tick] of [["ArrowLeft", 1], ["ArrowLeft", 2], ["Backspace", 1], ["ArrowRight", 2]]) await step(page, key, tick);
  const [link, { hash }] = [await ask(page, "link"), await state(page)];
  const reader = await open(link);
  await reaches(reader, { tick: 2, hash });
  await step(reader, "ArrowRight", 3);
  assert.equal((await state(reader)).vars.steps, 2);
  await reaches(await open(link.slice(0, -20)), { level: "a", tick: 0 });
});

test("it plays from a host, in a frame that is refused storage and gamepads", async () => {
  const frame = `<link rel="icon" href="data:,"><iframe src="/game" sandbox="allow-scripts" allow="gamepad 'none'" width="800" height="500"></iframe>`;
  await served({ "/": frame, "/game": readFileSync(project("framed")) }, async (host) => {
    const page = await open(`${host}/`);
    const inner = page.frames()[1];
    await reaches(inner, { tick: 0 });
    await assert.rejects(inner.evaluate(() => localStorage.length));
    await page.mouse.click(100, 300);
    for (const tick of [1, 2, 3]) {
      await page.keyboard.press("ArrowRight");
      await reaches(inner, { tick });
    }
    await reaches(inner, { outcome: "won" });
  });
});

test("the page offers its pack, which Rockery opens", async () => {
  const page = await open(project("remix"));
  await reaches(page, { tick: 0 });
  const download = page.waitForEvent("download");
  // The menu, and Remix in it.
  for (const [x, y] of [[872, 22], [720, 187]]) {
    await page.mouse.click(x, y);
    await frames(page, 20);
  }
  await page.keyboard.press("Enter");
  assert.equal((await download).suggestedFilename(), "remix.rockery");
  await (await download).saveAs(join(work, "got.rockery"));
  assert.equal(JSON.parse(rockery("run", "got.rockery", "--level", "b", "--input", "right*3", "--json")).outcome, "won");
});

test("a project's text stays text", async () => {
  const title = `</title><script>window.hit = 1</script>"'<img src=x onerror="window.hit = 1"> &amp; {{rockery:game}} <!-- 洞`;
  const text = JSON.stringify(title);
  const page = await open(project("text", { "pack.toml": `format = 1\ntitle = ${text}\nauthor = ${text}\ndescription = ${text}\n` }));
  await reaches(page, { tick: 0 });
  const seen = await page.evaluate(() => [
    document.title,
    document.querySelector("h1").textContent,
    ...["author", "description"].map((name) => document.querySelector(`meta[name=${name}]`).content),
  ]);
  assert.deepEqual(seen, [title, title, title, title]);
  assert.equal(await page.evaluate(() => window.hit), undefined);
});

test("a script's error and an endless loop are named, and the game can be restarted", async () => {
  const script = 'fn tick() {\n    if held("left") { loop {} }\n    if held("right") { throw "no way"; }\n}';
  const page = await open(project("errors", { "scripts/walk.rhai": script }));
  await reaches(page, { tick: 0 });
  for (const [key, words] of [["ArrowLeft", /walk\.rhai:2.*never ends/], ["ArrowRight", /walk\.rhai:3.*no way/]]) {
    await page.keyboard.press(key);
    await eventually(words, async () => words.test(await page.textContent("[role=alert]")));
    await page.keyboard.press("r");
    await eventually("it is cleared", async () => (await page.textContent("[role=alert]")) === "");
  }
});

test("without WebGL, without JavaScript, cut short or after a fault, the page says so", async () => {
  const file = project("plain", { "scripts/walk.rhai": 'fn tick() { if held("left") { let all = []; all.pad(500, 0); all.sort(|a, b| roll(-1, 1)); } }' });
  const says = (page, words) => eventually(words, async () => words.test(await page.innerText("body")));
  const blind = await launch(["--disable-3d-apis"]);
  await says(await open(file, { from: blind }), /needs WebGL/).finally(() => blind.close());
  await says(await open(file, { options: { javaScriptEnabled: false } }), /needs JavaScript/);
  assert.deepEqual(complaints, []);
  const page = await open(file);
  await reaches(page, { tick: 0 });
  await page.keyboard.press("ArrowLeft");
  await says(page, /has stopped.*Reload/);
  writeFileSync(file, readFileSync(file).subarray(0, 1_000_000));
  await says(await open(file), /cannot start/);
  complaints = [];
});

test("a zip has the page as index.html at its top", () => {
  const page = readFileSync(project("zipped"));
  rockery("export", "zipped", "--web", "--out", "site.zip");
  assert.ok(page.equals(execFileSync("unzip", ["-p", join(work, "site.zip"), "index.html"], { maxBuffer: 1 << 28 })));
});
