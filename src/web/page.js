// Starts the web player on its page, gives it what only the page can do, and offers `window.rockery`.
// `wasm_bindgen` comes from the glue, which stands before this in the page.
"use strict";

{
  /** Sound is queued this often, so it has to be well under the time that is queued ahead. */
  const SERVE_MS = 10;
  /** The game's own, though a browser has uses for them too. */
  const OWN_KEYS = ["F1", "F2", "F8", "F9"];

  /** @type {(id: string) => HTMLElement} */
  const element = (id) => {
    const found = document.getElementById(id);
    if (!found) throw new Error("a part of this file is missing; it may have been cut short");
    return found;
  };

  let hasStopped = false;

  /**
   * Puts a message in the game's place. The first one stays, as later errors only follow from it.
   * @type {(message: string, details: unknown) => void}
   */
  const stop = (message, details) => {
    if (hasStopped) return;
    hasStopped = true;
    element("message").textContent = message;
    element("details").textContent = details instanceof Error ? details.message : String(details);
    element("cover").hidden = false;
  };

  /** @type {WebPage} */
  const page = {
    address: () => location.href.split("#")[0],
    isForFingers: () => matchMedia("(pointer: coarse)").matches,
    canFillTheScreen: () => Boolean(document.fullscreenEnabled),
    fillsTheScreen: () => Boolean(document.fullscreenElement),
    fillTheScreen(on) {
      (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(console.warn);
    },
    download(name, bytes) {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
      link.download = name;
      link.click();
    },
    announce(error) {
      element("error").textContent = error;
    },
    crash(details) {
      stop("The game has stopped because of a fault. Reload the page to go on.", details);
    },
  };

  /** @type {(id: string) => Uint8Array<ArrayBuffer>} */
  const bytesOf = (id) => {
    const text = atob(element(id).textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
    return bytes;
  };

  /** @type {() => Promise<Player>} */
  const load = async () => {
    if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") {
      throw new Error("it needs a browser from 2023 or later, with WebAssembly turned on");
    }
    const unzipped = new Blob([bytesOf("player")]).stream().pipeThrough(new DecompressionStream("gzip"));
    await wasm_bindgen({ module_or_path: new Response(unzipped, { headers: { "Content-Type": "application/wasm" } }) });
    return new wasm_bindgen.Player(bytesOf("game"), page);
  };

  /** @type {(player: Player, canvas: HTMLCanvasElement) => void} */
  const listen = (player, canvas) => {
    /** @type {(act: () => void) => () => void} */
    const whileRunning = (act) => () => {
      if (!hasStopped) act();
    };
    // The run is dropped from the address, so that a reload finds the player's own game again.
    const followLink = whileRunning(() => {
      if (player.follow(location.hash.slice(1))) location.replace(`${page.address()}#`);
    });
    followLink();
    addEventListener("hashchange", followLink);
    setInterval(whileRunning(() => player.serve()), SERVE_MS);
    for (const gesture of ["keydown", "pointerup", "touchend"]) {
      addEventListener(gesture, whileRunning(() => player.unlockSound()), true);
    }
    addEventListener("keydown", (event) => OWN_KEYS.includes(event.key) && event.preventDefault(), true);
    addEventListener("pagehide", whileRunning(() => player.hide()));
    document.addEventListener("visibilitychange", whileRunning(() => document.hidden && player.hide()));
    addEventListener("focus", () => document.activeElement === document.body && canvas.focus());
    canvas.addEventListener("webglcontextlost", () => {
      whileRunning(() => player.hide())();
      stop("The browser has taken its graphics away from this page. Reload it to go on where you were.", "");
    });
  };

  /**
   * A browser that only pretends to be a phone reports its own screen's pixels, and the game would be drawn far too large.
   * Without that figure, eframe goes by the pixel ratio.
   * @type {(canvas: HTMLCanvasElement) => void}
   */
  const distrustPretendedPixels = (canvas) =>
    new ResizeObserver(([entry]) => {
      const reported = entry.devicePixelContentBoxSize?.[0].inlineSize;
      if (Math.abs(reported - entry.contentRect.width * devicePixelRatio) > 2) {
        Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
      }
    }).observe(canvas);

  /** @type {(player: Player) => Promise<void>} */
  const show = async (player) => {
    const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    distrustPretendedPixels(canvas);
    try {
      await player.show(canvas, bytesOf("icons"), bytesOf("code"));
    } catch (error) {
      return stop("This game needs WebGL, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.", error);
    }
    listen(player, canvas);
    // In a frame, the keys stay with the page around it until the game is clicked.
    if (window === top) canvas.focus();
    // The first frame is drawn after the first of these. A hidden tab draws none.
    for (let frames = 0; frames < 3 && !document.hidden; frames++) await new Promise(requestAnimationFrame);
    element("cover").hidden = !hasStopped;
  };

  /** @type {(json: () => string) => object} */
  const parsed = (json) => {
    try {
      return JSON.parse(json());
    } catch (thrown) {
      throw thrown instanceof Error ? thrown : new Error(String(thrown));
    }
  };

  /** @type {() => Promise<Rockery>} */
  const start = async () => {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    const player = await load().catch((error) => {
      stop("This game cannot start.", error);
      throw error;
    });
    await show(player);
    return {
      run: (level, input = "", seed = 1) => parsed(() => player.run(String(level), input, BigInt(seed))),
      state: () => JSON.parse(player.state() ?? "null"),
      replay: (level) => parsed(() => player.replay(level)),
      levels: () => player.levels(),
      solutions: () => player.solutions(),
      link: () => {
        const fragment = player.fragment();
        return fragment ? `${page.address()}#${fragment}` : null;
      },
    };
  };

  // Such as running out of memory or of stack, which is no panic.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) page.crash(error.message);
  });
  window.rockery = start();
}
