// The types of what `page.js` meets: `Player` is in `mod.rs`, and `WebPage` in `host/web/page.rs`.

interface WebPage {
  address(): string;
  isForFingers(): boolean;
  canFillTheScreen(): boolean;
  fillsTheScreen(): boolean;
  fillTheScreen(on: boolean): void;
  download(name: string, bytes: Uint8Array): void;
  announce(error: string): void;
  crash(details: string): void;
}

interface Player {
  show(canvas: HTMLCanvasElement, icons: Uint8Array, code: Uint8Array): Promise<void>;
  serve(): void;
  unlockSound(): void;
  hide(): void;
  follow(fragment: string): boolean;
  fragment(): string | undefined;
  state(): string | undefined;
  run(level: string, input: string, seed: bigint): string;
  replay(level: string): string;
  levels(): string[];
  solutions(): string[];
}

declare const wasm_bindgen: {
  (options: { module_or_path: Response }): Promise<unknown>;
  Player: new (game: Uint8Array, page: WebPage) => Player;
};

/** `docs/publishing.md` describes it. */
interface Rockery {
  run(level: string | number, input?: string, seed?: number): object;
  state(): object | null;
  replay(level: string): object;
  levels(): string[];
  solutions(): string[];
  link(): string | null;
}

interface Window {
  rockery: Promise<Rockery>;
}
